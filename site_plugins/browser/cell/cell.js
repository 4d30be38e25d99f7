import { one, within } from "../shared/dom.js";
import { explainFailure } from "../shared/python.js";
import { stored } from "../shared/storage.js";
import { say } from "../shared/words.js";

/** A few lines of Python that the reader edits and runs, in a worker that the figures do not share. */
export class LessonCell extends HTMLElement {
  /** @type {import("../shared/python.js").Python} */ static python;

  /** @type {HTMLTextAreaElement} */ #editor = one(this, "textarea");
  #output = one(this, ".lesson-output");
  #status = one(this, "[role=status]");
  #firstOutput = this.#output.textContent;
  #original = String(this.dataset.code);
  #edits = stored("localStorage", `cell ${this.dataset.key}`);
  #running = false;

  constructor() {
    super();
    if (this.#editor.value === this.#editor.defaultValue) {
      this.#editor.value = this.#edits.read() ?? this.#original;
    }
    if (this.#editor.value !== this.#original) this.#onEdit();
    this.#editor.addEventListener("input", () => this.#onEdit());
    this.#editor.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
    });
    this.addEventListener("click", (event) => {
      const action = within(event, "[data-action]")?.dataset.action;
      if (action === "run") this.#run();
      else if (action === "stop") this.#stop();
      else if (action === "reset") this.#reset();
    });
  }

  disconnectedCallback() {
    this.#stop();
  }

  #onEdit() {
    this.#edits.write(this.#editor.value);
    one(this, ".lesson-printed").textContent = this.#editor.value;
    this.toggleAttribute("data-stale", true);
    if (!this.#running) this.#status.textContent = say("code_changed");
  }

  #stop() {
    if (this.#running) LessonCell.python.stop({ stopped: true });
  }

  #reset() {
    this.#edits.forget();
    this.#editor.value = one(this, ".lesson-printed").textContent = this.#original;
    this.#output.textContent = this.#firstOutput;
    this.#status.textContent = "";
    this.removeAttribute("data-stale");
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
    if (this.#editor.value !== code) this.#onEdit();
  }
}
