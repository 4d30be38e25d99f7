import { morph } from "../shared/dom.js";

const PIECE = /<(\/?)[^>]*>[^<]*/g;
const OPENING = /^<([\w-]+)((?: [\w:-]+="[^"&]*")*)\/?>([^&]*)$/;
const ATTRIBUTE = / ([\w:-]+)="([^"]*)"/g;

/** The content of an element, kept equal to the markup that Python sends.
 * From one view to the next, a few attributes and texts change: those are set, and nothing is parsed. */
export class Markup {
  /** Each tag, with the text that follows it. @type {string[]} */ #pieces = [];
  /** The element that each piece opens, if any. @type {(Element | undefined)[]} */ #elements = [];
  #root;

  /** @param {Element} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {string} html */
  show(html) {
    const pieces = html.match(PIECE) ?? [];
    const patched = pieces.length && pieces.length === this.#pieces.length &&
      pieces.every((piece, rank) => piece === this.#pieces[rank] || this.#patch(rank, piece));
    this.#pieces = pieces;
    if (patched) return;
    morph(this.#root, html);
    const elements = [...this.#root.querySelectorAll("*")];
    let next = 0;
    this.#elements = pieces.map((piece) => piece[1] === "/" ? undefined : elements[next++]);
    if (next !== elements.length) this.#pieces = []; // The parser has added or dropped one.
  }

  /** @param {number} rank @param {string} piece @returns {boolean} false if more than values has changed */
  #patch(rank, piece) {
    const element = this.#elements[rank], old = OPENING.exec(this.#pieces[rank]), fresh = OPENING.exec(piece);
    if (!element || !old || !fresh || old[1] !== fresh[1]) return false;
    const before = [...old[2].matchAll(ATTRIBUTE)], after = [...fresh[2].matchAll(ATTRIBUTE)];
    if (before.length !== after.length || after.some(([, name], index) => name !== before[index][1])) return false;
    after.forEach(([, name, value], index) => value !== before[index][2] && element.setAttribute(name, value));
    if (old[3] === fresh[3]) return true;
    const text = element.firstChild;
    if (!fresh[3] || text?.nodeValue !== old[3]) return false; // Also if a search has highlighted part of it.
    text.nodeValue = fresh[3];
    return true;
  }
}
