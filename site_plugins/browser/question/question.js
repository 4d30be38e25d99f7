import { all, one } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { judge } from "./judge.js";

/** Compares the reader's number with the ranges that Python computed at build time. */
export class LessonQuestion extends HTMLElement {
  constructor() {
    super();
    const form = one(this, ":scope > form"), feedback = one(form, ".lesson-feedback");
    /** @type {HTMLInputElement} */
    const field = one(form, "input");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const asides = all(this, ":scope > aside");
      const { verdict, mistake } = judge(field.value, this.dataset, asides.map((aside) => aside.dataset));
      this.dataset.verdict = verdict;
      if (mistake === undefined) feedback.replaceChildren(say(verdict));
      else feedback.replaceChildren(say("foreseen"), ...asides[mistake].cloneNode(true).childNodes);
    });
    field.addEventListener("input", () => {
      delete this.dataset.verdict;
      feedback.replaceChildren();
    });
  }
}
