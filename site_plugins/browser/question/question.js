import { all, one, within } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { say } from "../shared/words.js";
import { Mark } from "../work/marks.js";
import { Variant } from "./variant.js";

/** A question or a choice. It shows one variant at a time, and keeps the reader's answer to it. */
export class LessonQuestion extends WorkElement {
  /** @type {Variant[]} */
  #variants = [this, ...all(this, ":scope > template").map(contentOf)].map((holder) =>
    new Variant(one(holder, ".lesson-variant"))
  );
  #shown = this.#variants[0];
  /** Those that she has yet to see. @type {Variant[]} */ #unseen = this.#variants.slice(1);
  #mark = new Mark(String(this.dataset.key));

  constructor() {
    super();
    if (this.#shown.answers.some(Boolean)) this.#answer(false); // Typed before this script came.
    else this.restore();
    this.addEventListener("submit", (event) => {
      if (event.target !== one(this.#shown.root, ":scope > form")) return; // A figure's, in the statement.
      event.preventDefault();
      this.#answer(true);
    });
    this.addEventListener("input", (event) => within(event, "[name=answer]") && this.#answer(false));
    this.addEventListener("click", (event) => within(event, "[data-action=draw]") && this.#drawAnother());
  }

  /** The verdict is made again, since the author may have corrected the question. @override */
  restore() {
    const { answer = "", fields = [answer], values = "", verdict } = this.#mark.read();
    const hers = this.#variants.find((variant) => variant.values === values);
    this.#switchTo(hers ?? this.#variants[0]);
    this.#shown.answers = hers ? fields : [];
    this.#judge(Boolean(hers && verdict));
    if (hers && verdict !== this.dataset.verdict) this.#save();
  }

  /** @param {boolean} submitted */
  #answer(submitted) {
    this.#mark.keepSuccess();
    this.#judge(submitted);
    this.#save();
  }

  /** @param {boolean} submitted */
  #judge(submitted) {
    const judgement = submitted ? this.#shown.judge() : undefined;
    if (judgement) this.dataset.verdict = judgement.verdict;
    else delete this.dataset.verdict;
    this.#shown.show(judgement);
  }

  #save() {
    const { answers, inWords, values } = this.#shown, answer = answers.some(Boolean) ? inWords : "";
    const fields = answer && answers.length > 1 ? answers : undefined;
    this.#mark.write({ answer, fields, values: values || undefined, verdict: this.dataset.verdict });
  }

  #drawAnother() {
    if (!this.#unseen.length) this.#unseen = this.#variants.filter((variant) => variant !== this.#shown);
    this.#switchTo(this.#unseen[Math.floor(Math.random() * this.#unseen.length)]);
    this.#shown.answers = [];
    this.#answer(false);
    one(this, "[data-action=draw]").focus();
    this.#shown.announce(say("new_values"));
  }

  /** @param {Variant} variant */
  #switchTo(variant) {
    this.#unseen = this.#unseen.filter((other) => other !== variant);
    if (variant === this.#shown) return;
    for (const solution of all(variant.root, "details")) solution.removeAttribute("open");
    this.#shown.root.replaceWith(variant.root);
    this.#shown = variant;
  }
}

/** @param {Element} template */
const contentOf = (template) => /** @type {HTMLTemplateElement} */ (template).content;
