import { Controls } from "./controls.js";
import { button, morph, one, within } from "../shared/dom.js";
import { enableDrag } from "./drag.js";
import { Player } from "./player.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";
import { enableTools } from "./tools.js";

const SUMMARY_DELAY_MS = 700;

/** The one element behind every figure: it sends the controls' values to Python and shows what comes back. */
export class LessonFigure extends HTMLElement {
  /** @type {import("../shared/python.js").Python} */ static python;

  controls = new Controls(one(this, ".lesson-controls"), (name) => this.#onChange(name), (text) => this.tell(text));
  /** The state that the picture shows. */
  drawn = this.controls.initial;
  /** Whether Python has said that a player can go no further. */
  halted = false;
  #player = one(this, ".lesson-player") ? new Player(one(this, ".lesson-player"), this) : undefined;
  /** @type {Promise<void> | undefined} */ #updating;
  /** @type {AbortController | undefined} */ #connection;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #summaryTimer;
  #outdated = false;
  #dropped = false;

  constructor() {
    super();
    enableDrag(one(this, ".lesson-drawing"), this.controls);
    enableTools(this);
    this.addEventListener("submit", (event) => event.preventDefault());
    this.addEventListener("click", (event) => {
      const preset = within(event, "[data-preset]")?.dataset.preset;
      if (preset) this.show(JSON.parse(preset));
    });
  }

  connectedCallback() {
    const { signal } = this.#connection = new AbortController();
    const wake = () => this.dataset.state === "static" && this.update();
    LessonFigure.python.addEventListener("change", () => this.#showStatus(), { signal });
    LessonFigure.python.addEventListener("retry", () => this.dataset.state === "error" && this.#restart(), { signal });
    const saveData = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData;
    if (!saveData || LessonFigure.python.ready) return void this.update();
    for (const type of ["pointerdown", "focusin"]) this.addEventListener(type, wake, { signal });
    LessonFigure.python.addEventListener("change", wake, { signal });
    this.#showStatus();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#player?.stop();
  }

  /** What Python needs in order to draw the controls' present values. */
  get request() {
    return { source: this.dataset.source, language: this.dataset.language, state: this.controls.state };
  }

  /** Go to the page's own state, changed by `state`. @param {import("./controls.js").State} state */
  show(state) {
    this.#player?.stop();
    this.controls.set({ ...this.controls.initial, ...this.controls.texts, ...state });
    this.clearMessage();
    this.update();
  }

  /** Resolves once the picture shows the controls' latest values, or cannot. */
  update() {
    this.#outdated = true;
    if (this.dataset.state === "static") this.dataset.state = "loading";
    this.#showStatus();
    return this.#updating ??= this.#catchUp();
  }

  dropPendingView() {
    this.#dropped = true;
  }

  /** @param {string} message @param {Node[]} extras */
  tell(message, ...extras) {
    one(this, ".lesson-alert").replaceChildren(message, ...extras);
  }

  clearMessage() {
    if (this.dataset.state !== "error") one(this, ".lesson-alert").replaceChildren();
    one(this, ".lesson-receipt").replaceChildren();
  }

  /** @param {string} name */
  #onChange(name) {
    this.#player?.noteChange(name);
    this.clearMessage();
    this.update();
  }

  #restart() {
    this.dataset.state = "loading";
    this.clearMessage();
    this.update();
  }

  async #catchUp() {
    while (this.#outdated) {
      let state = this.drawn;
      const reply = await LessonFigure.python.ask(() => {
        this.#outdated = this.#dropped = false;
        state = this.controls.state;
        return this.isConnected ? this.request : undefined;
      });
      if (reply.failed) this.#outdated = false;
      if (reply.failed || reply.error) this.#fail(reply);
      else if (!reply.skipped && !this.#dropped) this.#draw(reply, state);
      this.#showStatus();
    }
    this.#updating = undefined;
  }

  /** @param {import("../shared/python.js").Reply} view @param {import("./controls.js").State} state */
  #draw(view, state) {
    morph(one(this, ".lesson-drawing"), view.drawing);
    morph(one(this, ".lesson-readouts"), view.readouts);
    if (this.dataset.state === "error") one(this, ".lesson-alert").replaceChildren();
    if (this.dataset.state !== "live") this.dataset.state = "live";
    this.halted = view.halted && !this.#outdated;
    if (this.halted) this.#player?.stop();
    if (differ(state, this.drawn)) {
      clearTimeout(this.#summaryTimer);
      this.#summaryTimer = setTimeout(() => one(this, ".lesson-summary").textContent = view.summary, SUMMARY_DELAY_MS);
    }
    this.drawn = state;
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {import("../shared/python.js").Reply} reply */
  #fail({ failed, error }) {
    this.#player?.stop();
    this.dataset.state = "error";
    const cause = failed ? explainFailure(failed) : say("figure_failed", { error });
    const retry = button(say("retry"), () => {
      one(this, ".lesson-controls :is(input:not([type=hidden]), button)")?.focus({ preventScroll: true });
      if (failed) LessonFigure.python.retry();
      else this.#restart();
    });
    this.tell(
      `${cause} ${say("old_drawing")} `,
      ...failed === "forbidden" ? [] : [retry],
    );
  }

  #showStatus() {
    const { state } = this.dataset, { ready, progress } = LessonFigure.python;
    const stale = differ(this.controls.state, this.drawn) && !(this.#player?.playing && ready);
    this.toggleAttribute("data-stale", stale);
    let text = "";
    if (state === "static") text = say("touch_to_start");
    else if (state === "error") text = stale ? say("not_updated") : "";
    else if (!ready && (stale || state === "loading")) {
      text = say(stale ? "waiting_at" : "loading_at", { percent: progress });
    }
    const status = one(this, ".lesson-status");
    if (!text && status.hidden) return;
    status.hidden = !text;
    one(status, "span").textContent = text;
    Object.assign(one(status, "progress"), { value: progress / 100, hidden: state === "static" || state === "error" });
  }
}

/** @param {import("./controls.js").State} a @param {import("./controls.js").State} b */
const differ = (a, b) => Object.keys(a).some((name) => a[name] !== b[name]);
