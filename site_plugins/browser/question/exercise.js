import { all, create, one } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { WorkElement } from "../work/element.js";
import { Mark } from "../work/marks.js";
import { Entry, store } from "../work/store.js";
import { announceVersion, fixedVersion, inVersion, Urn } from "./versions.js";

/** The values that she has drawn for an exercise of several steps. Each step reads them there. @param {string} key */
export const drawnFor = (key) => new Entry(`exercise ${key}`);

/** An exercise of several steps. It draws their values, and writes them into its own statement. */
export class LessonExercise extends WorkElement {
  /** @type {string[]} */ #variants = JSON.parse(String(this.dataset.variants));
  #shown = this.#variants[0];
  #urn = new Urn(this.#variants);
  #entry = drawnFor(String(this.dataset.key));
  #marks = all(this, "lesson-question[data-group]").map((step) => new Mark(String(step.dataset.key)));

  constructor() {
    super();
    if (this.#variants.length < 2) return;
    for (const drawn of all(this, "lesson-drawn")) {
      const first = create("template", { innerHTML: one(drawn, "span").innerHTML });
      one(drawn, "span").after(first);
    }
    this.restore();
    one(this, ".lesson-redraw > button").addEventListener("click", () => {
      this.undo.around(() => this.#drawAnother(), say("answer_replaced"), "draws");
      if (!this.#marks.some((mark) => mark.read().answer)) this.undo.withdraw();
    });
    this.addEventListener("input", () => {
      this.undo.withdraw();
      one(this, ".lesson-redraw > span").textContent = "";
    });
  }

  /** @override */
  get entries() {
    return [this.#entry, ...this.#marks.map((mark) => mark.entry)];
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    if (this.#variants.length > 1) announceVersion(this);
  }

  /** @override */
  restore() {
    const { values } = this.#entry.readRecord(), hers = this.#variants.includes(values) ? values : this.#variants[0];
    for (const mark of this.#marks) mark.read();
    const wanted = fixedVersion() ? inVersion(fixedVersion(), this.#variants) : hers;
    if (wanted !== this.#shown) writeValues(this, this.#variants.indexOf(this.#shown = wanted));
  }

  /** @param {HTMLElement} copy @param {import("../paper/sheets.js").Sheet} sheet */
  onPaper(copy, { version }) {
    if (version) writeValues(copy, this.#variants.indexOf(inVersion(version, this.#variants)));
  }

  /** Her answers stay in the store until she replaces them, and show only beside their own values. */
  #drawAnother() {
    const values = this.#urn.drawOtherThan(this.#shown);
    this.#entry.writeRecord({ values });
    this.restore();
    store.put([]);
    one(this, ".lesson-redraw > span").textContent = say("new_values");
  }
}

/** @param {HTMLElement} exercise @param {number} rank that of the variant */
function writeValues(exercise, rank) {
  for (const drawn of all(exercise, "lesson-drawn")) {
    one(drawn, "span").innerHTML = all(drawn, ":scope > template")[rank].innerHTML;
  }
}
