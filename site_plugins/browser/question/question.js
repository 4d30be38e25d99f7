import { all, one, within } from "../shared/dom.js";
import { WorkElement } from "../work/element.js";
import { say } from "../shared/words.js";
import { Mark } from "../work/marks.js";
import { drawnFor } from "./exercise.js";
import { OpenVariant } from "./open.js";
import { Variant } from "./variant.js";
import { announceVersion, fixedVersion, inVersion, Urn } from "./versions.js";

/** A question or a choice. It shows one variant at a time, and keeps the reader's answer to it. */
export class LessonQuestion extends WorkElement {
  #isOpen = Boolean(this.querySelector(":scope > .lesson-variant > .lesson-open"));
  /** @type {(Variant | OpenVariant)[]} */
  #variants = [this, ...all(this, ":scope > template").map(contentOf)].map((holder) =>
    new (this.#isOpen ? OpenVariant : Variant)(one(holder, ".lesson-variant"))
  );
  #shown = this.#variants[0];
  #urn = new Urn(this.#variants);
  /** The one that the page's address asks for. */
  #fixed = fixedVersion() && this.#variants.length > 1 ? inVersion(fixedVersion(), this.#variants) : undefined;
  #ofGroup = this.dataset.group ? drawnFor(this.dataset.group) : undefined;
  #mark = new Mark(String(this.dataset.key), undefined, this.#fixed?.values);

  constructor() {
    super();
    const wasTyped = this.#shown.answers.some(Boolean); // Before this script came.
    if (wasTyped && (this.#imposed ?? this.#shown) === this.#shown) this.#answer();
    else this.restore();
    this.addEventListener("submit", (event) => {
      if (event.target !== one(this.#shown.root, ":scope > form")) return; // A figure's, in the statement.
      event.preventDefault();
      this.#answer("asked");
    });
    this.addEventListener("input", (event) => {
      if (!within(event, "[name=answer]")) return;
      this.undo.withdraw();
      this.#answer();
    });
    this.addEventListener("click", (event) => {
      const ownMark = within(event, "[data-mark]")?.dataset.mark;
      if (ownMark) this.#answer(ownMark);
      if (!within(event, "[data-action=draw]")) return;
      const hasWork = this.#shown.answers.some(Boolean) || this.undo.isOffered;
      if (hasWork) this.undo.around(() => this.#drawAnother(), say("answer_replaced"), "draws");
      else this.#drawAnother();
    });
  }

  /** @override */
  get entries() {
    return [this.#mark.entry, ...this.#ofGroup ? [this.#ofGroup] : []];
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    if (this.#variants.length > 1 && !this.#ofGroup) announceVersion(this);
  }

  /** The verdict is made again, since the author may have corrected the question. @override */
  restore() {
    const { answer = "", fields = [answer], values = "", verdict } = this.#mark.read();
    this.#switchTo(this.#imposed ?? this.#with(values));
    const isHers = this.#shown.values === values;
    this.#shown.answers = isHers ? fields : [];
    this.#judge(isHers ? verdict : undefined);
    if (isHers && verdict !== this.dataset.verdict) this.#save();
  }

  /** @param {HTMLElement} copy @param {import("../paper/sheets.js").Sheet} sheet */
  onPaper(copy, { version }) {
    if (!version) return;
    one(copy, ".lesson-variant").replaceWith(
      copy.ownerDocument.importNode(inVersion(version, this.#variants).root, true),
    );
  }

  /** The variant, if it is not hers to choose here. */
  get #imposed() {
    const ofGroup = this.#ofGroup && this.#with(this.#ofGroup.readRecord().values);
    return this.#fixed ?? ofGroup;
  }

  /** @param {string} values */
  #with(values) {
    return this.#variants.find((variant) => variant.values === values) ?? this.#variants[0];
  }

  /** @param {string} [occasion] as for `#judge` */
  #answer(occasion) {
    this.#mark.keepSuccess();
    this.#judge(occasion);
    this.#save();
  }

  /** @param {string} [occasion] none while she is typing; for an open question, her own verdict */
  #judge(occasion) {
    const judgement = occasion ? this.#shown.judge(occasion) : undefined;
    if (judgement) this.dataset.verdict = judgement.verdict;
    else delete this.dataset.verdict;
    this.#shown.show(judgement);
  }

  #save() {
    const { answers, inWords, values } = this.#shown, answer = answers.some(Boolean) ? inWords : "";
    const fields = answer && answers.length > 1 ? answers : undefined, { verdict } = this.dataset;
    this.#mark.write({ answer, fields, values: values || undefined, verdict, isOpen: this.#isOpen || undefined });
  }

  #drawAnother() {
    this.#switchTo(this.#urn.drawOtherThan(this.#shown));
    this.#shown.answers = [];
    this.#answer();
    one(this, "[data-action=draw]").focus();
    this.#shown.announce(say("new_values"));
  }

  /** @param {Variant | OpenVariant} variant */
  #switchTo(variant) {
    if (variant === this.#shown) return;
    this.#urn.see(this.#shown);
    for (const solution of all(variant.root, "details")) solution.removeAttribute("open");
    this.#shown.root.replaceWith(variant.root);
    this.#shown = variant;
  }
}

/** @param {Element} template */
const contentOf = (template) => /** @type {HTMLTemplateElement} */ (template).content;
