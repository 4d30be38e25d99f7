import { reveal } from "../shared/dom.js";

/** @typedef {{text?: string, plot?: string}} Piece */
/** @typedef {{hint: string, text: string}} Trouble */

/** @param {string} tag @param {object} properties */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** What a cell has printed and drawn. A long text scrolls in its own box, so an error under it stays in view. */
export class Output {
  #root;
  #built;
  #isFollowing = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#built = [...root.childNodes];
  }

  /** What the build got from the author's code. */
  reset() {
    this.#root.replaceChildren(...this.#built);
  }

  clear() {
    this.#root.replaceChildren();
  }

  /** @param {Piece} piece */
  add({ text = "", plot }) {
    if (plot) return this.#root.append(element("div", { className: "lesson-drawing", innerHTML: plot }));
    if (this.#root.lastElementChild?.tagName !== "PRE") this.#root.append(element("pre", { tabIndex: 0 }));
    const box = /** @type {HTMLElement} */ (this.#root.lastElementChild);
    if (box.firstChild instanceof Text) box.firstChild.appendData(text);
    else box.append(text);
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    requestAnimationFrame(() => {
      this.#isFollowing = false;
      for (const box of this.#root.children) box.scrollTop = box.scrollHeight;
    });
  }

  /** @param {Trouble[]} troubles */
  explain(troubles) {
    const boxes = troubles.map(({ hint, text }) => {
      const box = element("div", { className: "lesson-trouble" });
      if (hint) box.append(element("p", { textContent: hint }));
      if (text) box.append(element("pre", { textContent: text, tabIndex: 0 }));
      return box;
    });
    this.#root.append(...boxes);
    if (boxes.length && this.#root.closest("lesson-cell:focus-within")) reveal(boxes[0]);
  }
}
