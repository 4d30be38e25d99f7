import { all, create, download, one, reveal, within } from "../shared/dom.js";
import { WorkElement } from "../work/element.js";
import { explainFailure } from "../shared/python.js";
import { inUnits, say } from "../shared/words.js";
import { Mark } from "../work/marks.js";
import { Editor } from "./editor.js";
import { Output } from "./output.js";
import { Versions } from "./versions.js";

/** @typedef {import("../shared/python.js").Reply} Reply */

/** A few lines of Python that the reader edits and runs, in a worker that the figures do not share. */
export class LessonCell extends WorkElement {
  /** @type {import("../shared/pythons.js").Pythons} */ static pythons;

  #editor = new Editor(one(this, ".lesson-editor"), () => {
    this.undo.withdraw();
    this.#onEdit();
  });
  #output = new Output(one(this, ".lesson-output"));
  #status = one(this, "[role=status]");
  #news = one(this, ".lesson-alert");
  #original = String(this.dataset.code);
  #share = String(this.dataset.share);
  #solution = one(this, "[data-action=adopt]")?.dataset.code;
  #versions = new Versions(String(this.dataset.key), this.#original);
  #mark = this.dataset.exercise ? new Mark(this.dataset.exercise) : undefined;
  /** @type {Promise<boolean> | undefined} */ #running;
  /** @type {() => void} */ #stop = () => {};
  /** The code that last ran to its end, and in which life of the worker. */
  #ran = { code: "", life: -1 };
  #typedHere = false;
  #isQueued = false;
  #downloadFailed = false;

  constructor() {
    super();
    const republished = this.#versions.inherit();
    if (this.#editor.wasEdited) this.#onEdit();
    else this.restore();
    const lab = this.#lab, save = one(this, "[data-action=save]");
    if (save) save.hidden = lab[lab.length - 1] !== this || !lab.some((cell) => cell.dataset.exercise);
    if (republished) this.#news.textContent = say("cell_republished");
    one(this, ".lesson-editor").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
    });
    this.addEventListener("click", (event) => {
      const action = within(event, "[data-action]")?.dataset.action;
      if (action === "run") this.#run();
      else if (action === "stop") this.#interrupt();
      else if (action === "reset") this.undo.around(() => this.#setAsideFor(this.#original), say("code_replaced"));
      else if (action === "adopt") this.undo.around(() => this.#adopt(), say("code_replaced"));
      else if (action === "swap") this.#swap();
      else if (action === "save") download(`${this.#share}.py`, this.#program(), "text/x-python");
    });
  }

  /** @override */
  get entries() {
    return [...this.#versions.entries, ...this.#mark ? [this.#mark.entry] : []];
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#stop();
    LessonCell.pythons.forget(this.#share);
  }

  /** @override @param {StorageEvent} [cause] */
  restore(cause) {
    const mine = this.#editor.value, code = this.#versions.read();
    if (code !== mine) {
      const isRival = cause?.key === this.entries[0].key && cause.newValue !== null;
      if (isRival && this.#typedHere) this.#versions.aside = [...this.#versions.aside, mine];
      this.#news.textContent = isRival && (this.#typedHere || this.#news.textContent) ? say("cell_other_tab") : "";
      this.#typedHere = false;
      this.#stop();
    }
    if (code !== mine || code === this.#original) this.#editor.startAgain(code);
    this.#show();
  }

  /** @param {HTMLElement} copy @param {import("../paper/sheets.js").Sheet} sheet */
  onPaper(copy, { kind }) {
    if (kind === "work") return;
    one(copy, ".lesson-printed").textContent = this.#original;
    copy.removeAttribute("data-stale");
    one(copy, ".lesson-output").replaceChildren(...this.#output.built.map((node) => node.cloneNode(true)));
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

  /** @param {string} code */
  #setAsideFor(code) {
    this.#versions.aside = [...this.#versions.aside, this.#editor.value];
    this.#replaceCode(code);
  }

  /** So that one step of a lab does not hold up the next. */
  #adopt() {
    if (this.#editor.value !== this.#solution) this.#setAsideFor(String(this.#solution));
    reveal(one(this, ".lesson-editor"));
  }

  /** The cells that share their variables with this one, itself included. @returns {LessonCell[]} */
  get #lab() {
    return all(document, "lesson-cell").filter((cell) => this.#share && cell.dataset.share === this.#share).map((
      cell,
    ) => /** @type {LessonCell} */ (cell));
  }

  /** The lab as one file, without the cells that only run in the page. */
  #program() {
    const codes = this.#lab.filter((cell) => !("ofPage" in cell.dataset)).map((cell) => cell.#editor.value.trim());
    return `${codes.join("\n\n\n")}\n`;
  }

  #swap() {
    this.undo.withdraw();
    this.#replaceCode(this.#versions.swap(this.#editor.value));
    if (one(this, "[data-action=swap]").hidden) one(this, "[data-action=reset]").focus();
  }

  /** @param {string} code */
  #replaceCode(code) {
    this.#news.textContent = "";
    this.#editor.value = code;
    this.#onEdit();
  }

  /** If it is waiting for another cell, it is that one that stops. */
  #interrupt() {
    if (this.#isQueued) LessonCell.pythons.for(this.#share).stop({ stopped: true });
    else this.#stop();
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
    // A notebook may hold a cell that fails, as an example or until she fills it in. The next ones go on from it.
    const hasEnded = reply.output !== undefined && (!reply.raised || "raises" in this.dataset) && !reply.cut;
    this.#ran = { code, life: hasEnded ? python.life : -1 };
    return hasEnded;
  }

  /** The cells above that share their variables with this one, unless they have already run as they stand.
   * @param {import("../shared/python.js").Python} python @returns {Promise<Reply | undefined>} why we cannot go on */
  async #runEarlier(python) {
    for (const cell of this.#lab.slice(0, this.#lab.indexOf(this))) {
      if (cell.#ran.life === python.life && cell.#ran.code === cell.#editor.value) continue;
      this.#status.textContent = say("running_earlier");
      this.#stop = () => cell.#stop();
      if (!await cell.#run()) return { blocked: true };
    }
  }

  /** @param {import("../shared/python.js").Python} python @param {string} code @returns {Promise<Reply>} */
  async #ask(python, code) {
    const { tests, language, folder, imports } = this.dataset,
      listening = new AbortController(),
      { signal } = listening;
    let isOurTurn = false;
    const showProgress = () => {
      const percent = python.progress - python.progress % 25;
      this.#isQueued = python.isRunning && !isOurTurn;
      const doing = this.#isQueued ? "waiting_for_cell" : python.ready ? "running" : "loading_at";
      this.#status.textContent = say(doing, { percent });
    };
    const request = () => {
      if (signal.aborted) return undefined;
      isOurTurn = true;
      this.#output.clear();
      this.removeAttribute("data-stale");
      const notebook = "notebook" in this.dataset;
      return { code, tests, language, folder, imports, notebook, share: this.#share, again: this.#downloadFailed };
    };
    showProgress();
    for (const type of ["change", "turn"]) python.addEventListener(type, showProgress, { signal });
    python.addEventListener("news", (event) => {
      const { piece, fetching, size, percent } = /** @type {CustomEvent} */ (event).detail;
      if (!isOurTurn) return;
      if (piece) this.#output.add(JSON.parse(piece));
      else if (!fetching) this.#status.textContent = say("running");
      else {
        const blanks = { name: fetching, size: inUnits(size), percent };
        this.#status.textContent = say(percent === undefined ? "fetching" : "fetching_at", blanks);
      }
    }, { signal });
    python.retry();
    const reply = await new Promise((resolve) => {
      this.#stop = () => isOurTurn ? python.stop({ stopped: true }) : resolve({ stopped: true });
      python.ask(request).then(resolve);
    });
    listening.abort();
    this.#isQueued = false;
    return reply;
  }

  /** In a lab, the cause of a failure is often an exercise further up. */
  #pointToUnsolved() {
    const lab = this.#lab, earlier = lab.slice(0, Math.max(0, lab.indexOf(this)));
    const unsolved = earlier.find(({ dataset: { verdict } }) => verdict && verdict !== "right");
    if (!unsolved) return;
    const name = one(unsolved, ".lesson-title").textContent;
    const link = create("a", { href: `#${unsolved.id}`, textContent: name });
    this.#status.append(` ${say("solve_first")} `, link);
  }

  /** @param {Reply} reply @param {string} code */
  #conclude(reply, code) {
    const recursion = { hint: say("too_deep"), text: "RecursionError: maximum recursion depth exceeded" };
    this.#output.explain(reply.tooDeep ? [recursion] : reply.troubles ?? []);
    this.#status.textContent = statusOf(reply);
    if (reply.blocked || reply.troubles?.length) this.#pointToUnsolved();
    if (!this.#mark || (reply.output === undefined && !reply.tooDeep)) return;
    const verdict = reply.unreadable ? "unreadable" : hasPassed(reply) ? "right" : "wrong";
    this.#setVerdict(verdict);
    if (code === this.#solution) return; // It is not her success, and her last attempt stays in the summary.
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
