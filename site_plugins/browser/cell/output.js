import { create, reveal } from "../shared/dom.js";

/** As in lesson_core/cells/output.py. With `again`, the text replaces the last line.
 * @typedef {{text?: string, again?: string, plot?: string, table?: string, picture?: string, alt?: string,
 *   width?: string, height?: string}} Chunk */
/** @typedef {{hint: string, text: string}} Trouble */

/** What a cell has printed and drawn. A long text scrolls in its own box, so an error under it stays in view. */
export class Output {
  #root;
  #isFollowing = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.built = [...root.childNodes];
  }

  /** What the build got from the author's code. */
  reset() {
    this.#root.replaceChildren(...this.built);
  }

  clear() {
    this.#root.replaceChildren();
  }

  /** @param {Chunk} piece */
  add({ text = "", again, plot, table, picture, ...ofPicture }) {
    if (plot) return this.#root.append(create("div", { className: "lesson-drawing", innerHTML: plot }));
    if (table) {
      return this.#root.append(create("div", { className: "lesson-shown-table", innerHTML: table, tabIndex: 0 }));
    }
    if (picture) return this.#root.append(create("img", { className: "lesson-image", src: picture, ...ofPicture }));
    if (this.#root.lastElementChild?.tagName !== "PRE") this.#root.append(create("pre", { tabIndex: 0 }));
    const box = /** @type {HTMLElement} */ (this.#root.lastElementChild);
    const printed = box.firstChild instanceof Text ? box.firstChild : box.appendChild(new Text());
    if (again) printed.deleteData(printed.data.lastIndexOf("\n") + 1, printed.length);
    printed.appendData(text);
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
      const box = create("div", { className: "lesson-trouble" });
      if (hint) box.append(create("p", { textContent: hint }));
      if (text) box.append(create("pre", { textContent: text, tabIndex: 0 }));
      return box;
    });
    this.#root.append(...boxes);
    if (boxes.length && this.#root.closest("lesson-cell:focus-within")) reveal(boxes[0]);
  }
}
