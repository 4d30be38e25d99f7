import { all, one, within } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";
import { Versions } from "./versions.js";

/** A few lines of Python that the reader edits and runs, in a worker that the figures do not share. */
export class LessonCell extends WorkElement {
  /** @type {import("../shared/python.js").Python} */ static python;

  /** @type {HTMLTextAreaElement} */ #editor = one(this, "textarea");
  #output = one(this, ".lesson-output");
  #status = one(this, "[role=status]");
  #news = one(this, ".lesson-alert");
  #firstOutput = this.#output.textContent;
  #original = String(this.dataset.code);
  #versions = new Versions(String(this.dataset.key), this.#original);
  #running = false;
  #typedHere = false;

  constructor() {
    super();
    const republished = this.#versions.inherit(all(document, "lesson-cell").map((cell) => String(cell.dataset.key)));
    // She may have typed before this script came.
    if (this.#editor.value === this.#editor.defaultValue) this.restore();
    else this.#onEdit();
    if (republished) this.#news.textContent = say("cell_republished");
    this.#editor.addEventListener("input", () => this.#onEdit());
    this.#editor.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
    });
    this.addEventListener("click", (event) => {
      const action = within(event, "[data-action]")?.dataset.action;
      if (action === "run") this.#run();
      else if (action === "stop") this.#stop();
      else if (action === "reset") this.#reset();
      else if (action === "swap") this.#swap();
    });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    addEventListener("storage", (event) => {
      if (event.key === this.#versions.storageKey) this.#followOtherTab(event.newValue !== null);
    }, this.whileConnected);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#stop();
  }

  /** @override */
  restore() {
    this.#editor.value = this.#versions.read();
    this.#typedHere = false;
    this.#news.textContent = "";
    this.#show();
  }

  /** @param {boolean} edited if not, the other tab has reset the code, and set it aside itself, or erased all */
  #followOtherTab(edited) {
    const told = this.#typedHere || this.#news.textContent;
    if (this.#typedHere && edited) this.#versions.aside = [...this.#versions.aside, this.#editor.value];
    this.restore();
    if (told && edited) this.#news.textContent = say("cell_other_tab");
  }

  #onEdit() {
    this.#typedHere = true;
    if (this.#versions.write(this.#editor.value)) this.#news.textContent = say("cell_other_tab");
    this.#show();
  }

  #show() {
    const code = this.#editor.value, edited = code !== this.#original;
    one(this, ".lesson-printed").textContent = code;
    one(this, "[data-action=swap]").hidden = !this.#versions.aside.some((other) => other !== code);
    if (this.#running) return;
    this.toggleAttribute("data-stale", edited);
    this.#status.textContent = edited ? say("code_changed") : "";
    if (!edited) this.#output.textContent = this.#firstOutput;
  }

  #stop() {
    if (this.#running) LessonCell.python.stop({ stopped: true });
  }

  #reset() {
    this.#versions.aside = [...this.#versions.aside, this.#editor.value];
    this.#replaceCode(this.#original);
  }

  #swap() {
    this.#replaceCode(this.#versions.swap(this.#editor.value));
    if (one(this, "[data-action=swap]").hidden) one(this, "[data-action=reset]").focus();
  }

  /** @param {string} code */
  #replaceCode(code) {
    this.#news.textContent = "";
    this.#editor.value = code;
    this.#onEdit();
  }

  async #run() {
    if (this.#running) return;
    const { python } = LessonCell, code = this.#editor.value;
    /** @type {HTMLButtonElement} */
    const stop = one(this, "[data-action=stop]");
    const showProgress = () => {
      this.#status.textContent = python.ready
        ? say("running")
        : say("loading_at", { percent: python.progress - python.progress % 25 });
    };
    this.#running = true;
    stop.disabled = false;
    this.toggleAttribute("data-stale", true);
    showProgress();
    python.addEventListener("change", showProgress);
    python.retry();
    const { output, raised, failed, error } = await python.ask(() => ({ code, language: this.dataset.language }));
    python.removeEventListener("change", showProgress);
    this.#running = false;
    if (document.activeElement === stop) one(this, "[data-action=run]").focus();
    stop.disabled = true;
    this.#output.textContent = output ?? "";
    this.removeAttribute("data-stale");
    if (output !== undefined) this.#status.textContent = say(raised ? "raised" : "finished");
    else if (failed) this.#status.textContent = explainFailure(failed);
    else this.#status.textContent = say(error ? "cell_failed" : "stopped", { error });
    if (this.#editor.value !== code) this.#show();
  }
}
