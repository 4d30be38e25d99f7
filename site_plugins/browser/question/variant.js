import { all, create, one } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { judgeChoice, judgeFormula, judgeNumbers } from "./judge.js";

/** @typedef {import("./judge.js").Judgement} Judgement */

/** One set of values of an exercise: its fields or options, what they should hold, and its feedback. */
export class Variant {
  #feedback;
  /** @type {HTMLInputElement[]} */ #inputs;
  #isChoice;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.values = String(root.dataset.values);
    const form = one(root, ":scope > form");
    this.#feedback = one(form, ".lesson-feedback");
    this.#inputs = all(form, "[name=answer]");
    this.#isChoice = this.#inputs[0].type !== "text";
  }

  /** Each field's text; or "1" for each option that is ticked. @returns {string[]} */
  get answers() {
    return this.#inputs.map((input) => this.#isChoice ? input.checked ? "1" : "" : input.value);
  }

  set answers(texts) {
    this.#inputs.forEach((input, rank) => {
      if (this.#isChoice) input.checked = Boolean(texts[rank]);
      else input.value = texts[rank] ?? "";
    });
  }

  /** The answer on one line, for the summary. */
  get inWords() {
    if (!this.#isChoice) return this.#laidOut(this.answers);
    const ticked = this.#inputs.filter((input) => input.checked);
    return ticked.map((input) => input.getAttribute("aria-label")).join(say("separator"));
  }

  judge() {
    const { expected, points, without } = this.root.dataset, mark = say("decimal_mark");
    if (this.#isChoice) {
      return judgeChoice(this.answers.map(Boolean), this.#inputs.map((input) => "right" in input.dataset));
    }
    const right = JSON.parse(String(expected)), at = JSON.parse(String(points));
    const mistakes = this.#mistakes.map((aside) => JSON.parse(String(aside.dataset.expected)));
    if (!right) return undefined; // A preview of a faulty question.
    return at
      ? judgeFormula(this.answers[0], at, right, mistakes, mark, without?.split(" "))
      : judgeNumbers(this.answers, right, mistakes, mark, without?.split(" "));
  }

  /** @param {Judgement} [judgement] none to clear the last one */
  show(judgement) {
    const { word, blanks, read, faulty = [], mistake } = judgement ?? {};
    this.#inputs.forEach((input, rank) => {
      if (faulty.includes(rank)) input.setAttribute("aria-invalid", "true");
      else input.removeAttribute("aria-invalid");
      if (!this.#isChoice) input.parentElement?.setAttribute("data-value", input.value);
    });
    if (!word) return this.#feedback.replaceChildren();
    const isUnaided = word === "wrong" && !one(this.root, ".lesson-solution:not(.lesson-clue)");
    this.#feedback.replaceChildren(say(isUnaided ? "try_again" : word, blanks));
    if (read) {
      const textContent = say("read_as", { answer: this.#laidOut(read) });
      this.#feedback.append(" ", create("small", { textContent }));
    }
    if (mistake !== undefined) this.#feedback.append(...this.#mistakes[mistake].cloneNode(true).childNodes);
    if (this.#isChoice) this.#explainOptions();
  }

  /** @param {string} text */
  announce(text) {
    this.#feedback.textContent = text;
  }

  /** Those of a faulty question's preview may have no value. */
  get #mistakes() {
    return all(this.root, ":scope > aside:not([data-expected=null])");
  }

  #explainOptions() {
    const ticked = this.#inputs.filter((input) => input.checked);
    for (const input of ticked) {
      const option = /** @type {HTMLElement} */ (input.closest(".lesson-option"));
      const why = /** @type {HTMLElement} */ (one(option, ".lesson-why").cloneNode(true));
      if (input.type === "checkbox") {
        const label = document.createElement("b");
        label.append("right" in input.dataset ? "✓ " : "✗ ", one(option, "label > span").cloneNode(true));
        why.prepend(label);
      }
      why.hidden = false;
      this.#feedback.append(why);
    }
  }

  /** As a number, a vector or a matrix. @param {string[]} texts */
  #laidOut(texts) {
    const grid = one(this.root, ".lesson-entries");
    if (!grid) return texts[0];
    const columns = Number(grid.style.getPropertyValue("--columns")), rows = [];
    for (let at = 0; at < texts.length; at += columns) rows.push(texts.slice(at, at + columns).join(say("separator")));
    return rows.map((row) => `(${row})`).join(" ");
  }
}
