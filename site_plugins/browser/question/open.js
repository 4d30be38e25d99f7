import { all, one } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** One set of values of an open question. It is she who judges her text, beside the solution. */
export class OpenVariant {
  #area;
  #feedback;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.values = String(root.dataset.values);
    this.#area = /** @type {HTMLTextAreaElement} */ (one(root, ":scope > form textarea"));
    this.#feedback = one(root, ":scope > form > .lesson-feedback");
  }

  get answers() {
    return [this.#area.value];
  }

  set answers([text = ""]) {
    if (text !== this.#area.value) this.#area.value = text;
  }

  get inWords() {
    return this.#area.value;
  }

  /** @param {string} [verdict] her own @returns {import("./judge.js").Judgement | undefined} */
  judge(verdict) {
    return verdict === "right" || verdict === "wrong" ? { verdict, word: `marked_${verdict}` } : undefined;
  }

  /** @param {import("./judge.js").Judgement} [judgement] none to clear the last one */
  show(judgement) {
    this.#area.parentElement?.setAttribute("data-value", this.#area.value);
    for (const button of all(this.root, "[data-mark]")) {
      button.setAttribute("aria-pressed", String(button.dataset.mark === judgement?.verdict));
    }
    this.announce(judgement ? say(judgement.word) : "");
  }

  /** @param {string} text */
  announce(text) {
    this.#feedback.textContent = text;
  }
}
