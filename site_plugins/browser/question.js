import { readDecimal } from "./decimals.js";
import { all, one } from "./dom.js";

/** Compares the reader's number with the ranges that Python computed at build time. */
export class LessonQuestion extends HTMLElement {
  constructor() {
    super();
    const form = one(this, ":scope > form"), feedback = one(form, ".lesson-feedback");
    /** @type {HTMLInputElement} */
    const field = one(form, "input");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [above, below = 1, ...rest] = field.value.split("/").map(readDecimal);
      const [verdict, ...message] = this.#judge(below && !rest.length ? above / below : NaN);
      this.dataset.verdict = verdict;
      feedback.replaceChildren(...message);
    });
    field.addEventListener("input", () => {
      delete this.dataset.verdict;
      feedback.replaceChildren();
    });
  }

  /** @param {number} answer @returns {[string, ...(string | Node)[]]} */
  #judge(answer) {
    /** @param {HTMLElement} element */
    const matches = ({ dataset }) => Number(dataset.low) <= answer && answer <= Number(dataset.high);
    if (Number.isNaN(answer)) return ["unreadable", "Entrez un nombre, par exemple 12 ou −0,5."];
    if (matches(this)) return ["right", "✓ C’est juste."];
    const mistake = all(this, ":scope > aside").find(matches);
    if (mistake) return ["wrong", "✗ Pas tout à fait.", ...mistake.cloneNode(true).childNodes];
    return ["wrong", "✗ Ce n’est pas cela. Réessayez, ou dépliez la solution."];
  }
}
