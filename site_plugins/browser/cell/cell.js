import { all, one, within } from "../shared/dom.js";
import { WorkElement } from "../shared/element.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";
import { Mark } from "../work/marks.js";
import { Editor } from "./editor.js";
import { Output } from "./output.js";
import { Versions } from "./versions.js";

/** @typedef {import("../shared/python.js").Reply} Reply */

/** A few lines of Python that the reader edits and runs, in a worker that the figures do not share. */
export class LessonCell extends WorkElement {
  /** @type {import("./pythons.js").Pythons} */ static pythons;

  #editor = new Editor(one(this, ".lesson-editor"), () => this.#onEdit());
  #output = new Output(one(this, ".lesson-output"));
  #status = one(this, "[role=status]");
  #news = one(this, ".lesson-alert");
  #original = String(this.dataset.code);
  #share = String(this.dataset.share);
  #versions = new Versions(String(this.dataset.key), this.#original);
  #mark = this.dataset.exercise ? new Mark(this.dataset.exercise) : undefined;
  /** @type {Promise<boolean> | undefined} */ #running;
  /** @type {() => void} */ #stop = () => {};
  /** The code that last ran to its end, and in which life of the worker. */
  #ran = { code: "", life: -1 };
  #typedHere = false;
  #downloadFailed = false;

  constructor() {
    super();
    const republished = this.#versions.inherit(all(document, "lesson-cell").map((cell) => String(cell.dataset.key)));
    if (this.#editor.wasEdited) this.#onEdit();
    else this.restore();
    if (republished) this.#news.textContent = say("cell_republished");
    one(this, ".lesson-editor").addEventListener("keydown", (event) => {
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
    LessonCell.pythons.forget(this.#share);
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
    const code = this.#editor.value, edited = code !== this.#original, judged = this.#mark?.read();
    one(this, ".lesson-printed").textContent = code;
    one(this, "[data-action=swap]").hidden = !this.#versions.aside.some((other) => other !== code);
    if (this.#running) return;
    const verdict = judged?.answer === code ? judged.verdict : undefined;
    this.#setVerdict(verdict);
    this.toggleAttribute("data-stale", edited);
    this.#status.textContent = verdict === "right" ? say("tests_passed") : edited ? say("code_changed") : "";
    if (!edited) this.#output.reset();
  }

  /** @param {string | undefined} verdict */
  #setVerdict(verdict) {
    if (verdict) this.dataset.verdict = verdict;
    else delete this.dataset.verdict;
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

  /** @returns {Promise<boolean>} whether the program ran to its end */
  #run() {
    return this.#running ??= this.#runOnce();
  }

  async #runOnce() {
    const code = this.#editor.value, python = LessonCell.pythons.for(this.#share);
    /** @type {HTMLButtonElement} */
    const stop = one(this, "[data-action=stop]");
    stop.disabled = false;
    this.#setVerdict(undefined);
    this.toggleAttribute("data-stale", true);
    const reply = await this.#runEarlier(python) ?? await this.#ask(python, code);
    if (document.activeElement === stop) one(this, "[data-action=run]").focus();
    stop.disabled = true;
    this.#running = undefined;
    this.#stop = () => {};
    this.#downloadFailed = Boolean(reply.failed);
    this.#conclude(reply, code);
    if (this.#editor.value !== code) this.#show();
    const hasEnded = reply.output !== undefined && !reply.raised && !reply.cut;
    this.#ran = { code, life: hasEnded ? python.life : -1 };
    return hasEnded;
  }

  /** The cells above that share their variables with this one, unless they have already run as they stand.
   * @param {import("../shared/python.js").Python} python @returns {Promise<Reply | undefined>} why we cannot go on */
  async #runEarlier(python) {
    /** @type {LessonCell[]} */
    const cells = all(document, "lesson-cell");
    for (const cell of cells.slice(0, cells.indexOf(this))) {
      if (!this.#share || cell.#share !== this.#share) continue;
      if (cell.#ran.life === python.life && cell.#ran.code === cell.#editor.value) continue;
      this.#status.textContent = say("running_earlier");
      this.#stop = () => cell.#stop();
      if (!await cell.#run()) return { blocked: true };
    }
  }

  /** @param {import("../shared/python.js").Python} python @param {string} code @returns {Promise<Reply>} */
  async #ask(python, code) {
    const { tests, language } = this.dataset, listening = new AbortController(), { signal } = listening;
    let isOurTurn = false;
    const showProgress = () => {
      const percent = python.progress - python.progress % 25;
      this.#status.textContent = python.ready ? say("running") : say("loading_at", { percent });
    };
    const request = () => {
      if (signal.aborted) return undefined;
      isOurTurn = true;
      this.#output.clear();
      this.removeAttribute("data-stale");
      return { code, tests, language, share: this.#share, again: this.#downloadFailed };
    };
    showProgress();
    python.addEventListener("change", showProgress, { signal });
    python.addEventListener("news", (event) => {
      const { piece, fetching } = /** @type {CustomEvent} */ (event).detail;
      if (!isOurTurn) return;
      if (piece) this.#output.add(JSON.parse(piece));
      else this.#status.textContent = fetching ? say("fetching", { name: fetching }) : say("running");
    }, { signal });
    python.retry();
    const reply = await new Promise((resolve) => {
      this.#stop = () => isOurTurn ? python.stop({ stopped: true }) : resolve({ stopped: true });
      python.ask(request).then(resolve);
    });
    listening.abort();
    return reply;
  }

  /** @param {Reply} reply @param {string} code */
  #conclude(reply, code) {
    const recursion = { hint: say("too_deep"), text: "RecursionError: maximum recursion depth exceeded" };
    this.#output.explain(reply.tooDeep ? [recursion] : reply.troubles ?? []);
    this.#status.textContent = statusOf(reply);
    if (!this.#mark || (reply.output === undefined && !reply.tooDeep)) return;
    const verdict = reply.unreadable ? "unreadable" : hasPassed(reply) ? "right" : "wrong";
    this.#setVerdict(verdict);
    this.#mark.keepSuccess();
    this.#mark.write({ answer: code, verdict });
  }
}

/** @param {Reply} reply */
const hasPassed = ({ tests, passed, troubles }) =>
  tests > 0 && passed === tests && !troubles.some((/** @type {Reply} */ { text }) => text);

/** @param {Reply} reply */
function statusOf(reply) {
  const { failed, error, tests, passed } = reply;
  if (failed) return explainFailure(failed);
  if (error) return say("cell_failed", { error });
  if (tests) return say(hasPassed(reply) ? "tests_passed" : "tests_failed", { tests, passed });
  return say(["stopped", "blocked", "cut", "raised"].find((ending) => reply[ending]) ?? "finished");
}
