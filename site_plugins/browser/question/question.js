import { all, one } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { store } from "../shared/store.js";
import { say } from "../shared/words.js";
import { judge } from "./judge.js";

/** Compares the reader's number with the ranges that Python computed at build time. */
export class LessonQuestion extends WorkElement {
  #form = one(this, ":scope > form");
  #feedback = one(this.#form, ".lesson-feedback");
  /** @type {HTMLInputElement} */ #field = one(this.#form, "input");
  #saved = store.record(`question ${this.dataset.key}`);

  constructor() {
    super();
    if (this.#field.value) this.#answer(false); // Typed before this script came.
    else this.restore();
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#answer(true);
    });
    this.#field.addEventListener("input", () => this.#answer(false));
  }

  /** The verdict is made again, since the author may have corrected the question. @override */
  restore() {
    const { answer = "", verdict } = this.#saved.read();
    this.#field.value = answer;
    this.#show(Boolean(verdict));
  }

  /** @param {boolean} submitted */
  #answer(submitted) {
    this.#show(submitted);
    this.#saved.write(this.#field.value ? { answer: this.#field.value, verdict: this.dataset.verdict } : undefined);
  }

  /** @param {boolean} judged */
  #show(judged) {
    if (!judged) {
      delete this.dataset.verdict;
      return this.#feedback.replaceChildren();
    }
    const asides = all(this, ":scope > aside");
    const { verdict, mistake } = judge(this.#field.value, this.dataset, asides.map((aside) => aside.dataset));
    this.dataset.verdict = verdict;
    if (mistake === undefined) this.#feedback.replaceChildren(say(verdict));
    else this.#feedback.replaceChildren(say("foreseen"), ...asides[mistake].cloneNode(true).childNodes);
  }
}
