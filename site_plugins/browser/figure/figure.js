import { all, button, one, reveal, within } from "../shared/dom.js";
import { WorkElement } from "../work/element.js";
import { explainFailure, isHopeless } from "../shared/python.js";
import { inUnits, say } from "../shared/words.js";
import { Changes } from "./changes.js";
import { Controls } from "./controls.js";
import { enableDrag } from "./drag.js";
import { Foresight } from "./foresight.js";
import { Frames } from "./frames.js";
import { Markup } from "./markup.js";
import { Memory } from "./memory.js";
import { enablePad } from "./pad.js";
import { enablePaint } from "./paint.js";
import { Player } from "./player.js";
import { watchRoom } from "./room.js";
import { Status } from "./status.js";
import { enableTools } from "./tools.js";
import { enableWidgets } from "./widgets.js";

const SUMMARY_DELAY_MS = 700;
/** A slower figure is not drawn ahead: the reader's own move would wait behind a guess. */
const QUICK_MS = 100;
/** After this long without a key, she has stopped typing, and the view is drawn in full. */
const LULL_MS = 250;
const NEAR = { rootMargin: "100% 0px" };

/** @typedef {import("./controls.js").State} State */
/** @typedef {import("../shared/python.js").Reply} Reply */

/** The one element behind every figure: it sends the controls' values to Python and shows what comes back. */
export class LessonFigure extends WorkElement {
  /** @type {import("../shared/pythons.js").Pythons} */ static pythons;

  python = LessonFigure.pythons.for(this.dataset.home ?? "");
  controls = new Controls(this, (name) => this.#onChange(name));
  /** The state that the picture shows. */
  drawn = this.controls.initial;
  /** Whether Python has said that a player can go no further. */
  halted = false;
  changes = this.controls.withRole("changes").map((name) => new Changes(this.controls.input(name))).pop();
  player = one(this, ".lesson-player") ? new Player(one(this, ".lesson-player"), this) : undefined;
  #drawing = new Markup(one(this, ".lesson-drawing"));
  #readouts = new Markup(one(this, ".lesson-readouts"));
  #alert = one(this, ".lesson-alert");
  #receipt = one(this, ".lesson-receipt");
  #status = new Status(this);
  #frames = new Frames(this.dataset.frames, this.controls.initial);
  #foresight = new Foresight(this.controls, (next) => this.#drawAhead(next));
  #memory = new Memory(String(this.dataset.key), this.controls);
  #nearness = new IntersectionObserver((entries) => this.#onNear(entries[entries.length - 1].isIntersecting), NEAR);
  /** @type {Promise<void> | undefined} */ #updating;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #summaryTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while she types. */ #lull;
  /** The control whose move has dropped what she had changed during the run. */
  #replacedBy = "";
  #outdated = false;
  #dropped = false;
  #near = false;
  /** It needs Python only if its frames fail to come, and it keeps nothing. */
  #isFilm = this.dataset.mode === "film" && Boolean(this.dataset.frames);

  constructor() {
    super();
    enableDrag(one(this, ".lesson-drawing"), this.controls);
    enablePaint(one(this, ".lesson-drawing"), this.controls);
    for (const pad of all(this, ".lesson-pad")) enablePad(this, pad);
    enableWidgets(this, one(this, ".lesson-stage"));
    enableTools(this);
    this.addEventListener("submit", (event) => event.preventDefault());
    this.addEventListener("click", (event) => {
      const preset = within(event, "[data-preset]")?.dataset.preset;
      if (preset) this.show(JSON.parse(preset));
    });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    const { python } = this, options = this.whileConnected, early = this.controls.moved;
    python.addEventListener("change", () => (this.#near || python.ready) && this.#showStatus(), options);
    python.addEventListener("retry", () => this.dataset.state === "error" && this.#restart(), options);
    this.#nearness.observe(this);
    watchRoom(this, options);
    if (this.#isFilm) return void this.#startFilm();

    const state = { ...this.#memory.read(), ...early };
    const saveData = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData;
    if (!saveData || python.ready || Object.keys(state).length) {
      return this.#resume(state, Object.keys(early).length > 0);
    }
    const wake = () => this.dataset.state === "static" && this.#resume({}, false);
    for (const type of ["pointerdown", "focusin"]) this.addEventListener(type, wake, options);
    python.addEventListener("change", wake, options);
    this.#showStatus();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#nearness.disconnect();
    this.player?.stop();
    LessonFigure.pythons.forget(this.dataset.home ?? "");
  }

  /** @override */
  get entries() {
    return this.dataset.mode === "film" ? [] : this.#memory.entries;
  }

  /** A tab that is out of sight does not train along with another: it catches up when she returns. @override */
  restore() {
    if (!document.hidden) this.#resume(this.#memory.read(), false);
  }

  /** The reader's state. During a replay, its counter is where the replay will end. @returns {State} */
  get state() {
    return { ...this.controls.state, ...this.player?.goal };
  }

  /** What Python needs in order to draw the controls' present values. */
  get request() {
    return this.#requestFor(this.controls.state);
  }

  /** Go to the page's own state, changed by `state`. @param {State} state */
  show(state) {
    this.replacing(() => this.#goTo({ ...this.controls.texts, ...state }), "links and presets");
  }

  /** Go back to the page's own state or, in an embed, to that of its link. */
  reset() {
    this.replacing(() => this.#goTo({ ...this.#memory.start }));
  }

  /** Start from this state, with a memory of its own. @param {State} state */
  embed(state) {
    this.#memory = new Memory(String(this.dataset.key), this.controls, state);
    this.#resume(this.#memory.read(), false);
  }

  /** Do something that puts other values in the place of hers. @param {() => void} action @param {string} [series] */
  replacing(action, series) {
    this.undo.around(
      () => {
        action();
        this.#save();
      },
      say("settings_replaced"),
      series,
    );
  }

  /** Do something that is a replacement only if it drops what she changed during the run. @param {() => void} action */
  guardingChanges(action) {
    const count = this.changes?.count;
    if (!count) return action();
    this.replacing(action);
    if (Number(this.changes?.count) >= count) this.undo.withdraw();
  }

  /** Resolves once the picture shows the controls' latest values, or cannot. */
  update() {
    this.#outdated = true;
    if (this.changes) this.changes.before = this.controls.state;
    queueMicrotask(() => this.#save());
    if (this.dataset.state === "static") this.dataset.state = "loading";
    this.#updating ??= this.#catchUp();
    const updating = this.#updating, framed = this.#drawFrame();
    this.#showStatus();
    if (framed || !this.usesFrames) return framed ? Promise.resolve() : updating;
    // She may have pressed « Lecture » before the frames came.
    const orFrame = () => this.#drawFrame() ? undefined : updating;
    return this.player?.playing ? Promise.race([updating, this.#frames.load().then(orFrame)]) : updating;
  }

  /** Until Python has drawn this figure, what the build drew stands in for it. */
  get usesFrames() {
    return !this.#isFilm && !(this.dataset.state === "live" && this.python.ready);
  }

  /** A run that she has left at its start has nothing to show yet, so its end is printed. @param {HTMLElement} copy */
  onPaper(copy) {
    /** @type {HTMLTemplateElement | null} */
    const end = copy.querySelector(":scope > template");
    if (!end || differ(this.controls.initial, this.drawn)) return;
    for (const part of [".lesson-drawing", ".lesson-readouts"]) {
      one(copy, part).innerHTML = one(end.content, part).innerHTML;
    }
  }

  dropPendingView() {
    this.#dropped = true;
  }

  /** Answer something that the reader has done, where she can see it. @param {string} message */
  tell(message) {
    this.#alert.textContent = message;
    reveal(this.#alert);
  }

  /** She has gone on to something else. */
  clearMessage() {
    this.undo.withdraw();
    this.#replacedBy = "";
    if (this.dataset.state !== "error" && this.#alert.firstChild) this.#alert.replaceChildren();
    if (this.#receipt.firstChild) this.#receipt.replaceChildren();
  }

  /** @param {State} state */
  #requestFor(state) {
    return { source: this.dataset.source, language: this.dataset.language, state };
  }

  /** @param {State} state @param {boolean} isNew whether the store has yet to hear of it */
  #resume(state, isNew) {
    this.#goTo(state);
    if (!isNew) this.#memory.assume(this.state);
    if (this.#near || isNew) this.#fetchFrames(); // If she has touched it, it is near, and no layout need say so.
  }

  /** @param {State} state */
  #goTo(state) {
    const { counter, initial, state: now } = this.controls, wanted = { ...initial, ...state };
    const isFurtherOn = Number(wanted[counter]) >= Number(now[counter]) &&
      !differ({ ...wanted, [counter]: now[counter] }, now);
    this.player?.stop();
    this.controls.set({ ...wanted, ...counter ? { [counter]: isFurtherOn ? now[counter] : "0" } : {} });
    this.controls.unfoldMoved();
    this.clearMessage();
    if (Number(state[counter]) > 0) this.player?.replay(Number(state[counter]));
    else this.update();
  }

  async #startFilm() {
    await this.update();
    const isUntouched = !Object.keys(this.controls.moved).length && !this.player?.playing;
    const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches && this.isConnected;
    if (isUntouched && mayMove) this.player?.play();
  }

  /** @returns {Promise<Reply | undefined>} */
  async #filmed() {
    await this.#frames.load();
    const view = this.#frames.viewOf(this.controls.state);
    this.#isFilm = Boolean(view);
    return view;
  }

  #save() {
    if (this.dataset.mode !== "film") this.#memory.write(this.state);
  }

  /** @param {boolean} near */
  async #onNear(near) {
    this.#near = near;
    if (near) await this.#fetchFrames();
  }

  async #fetchFrames() {
    if (this.dataset.state === "static" || this.python.ready) return;
    await this.#frames.load();
    this.#drawFrame();
    this.#showStatus();
  }

  /** @param {string} name */
  #onChange(name) {
    // The first step of a drag may have replaced her run, and the next ones must leave her the way back.
    const isSameMove = this.undo.isOffered && name === this.#replacedBy;
    if (isSameMove || this.controls.withRole("fleeting").includes(name)) this.player?.noteChange(name);
    else {
      this.clearMessage();
      this.guardingChanges(() => this.player?.noteChange(name));
      this.#replacedBy = this.undo.isOffered ? name : "";
    }
    if (this.controls.withRole("typed").includes(name)) this.#awaitLull();
    this.halted = false; // Until the next view says so again.
    this.update();
    if (!this.#near) this.#fetchFrames();
  }

  #awaitLull() {
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      this.#lull = undefined;
      this.update();
    }, LULL_MS);
  }

  #restart() {
    this.dataset.state = "loading";
    this.clearMessage();
    if (this.player?.goal) this.player.replay(Number(this.state[this.player.name]));
    else this.update();
  }

  async #catchUp() {
    await undefined; // So that the moves of one event make one view.
    while (this.#outdated) {
      const before = this.drawn;
      let state = before, asked = 0;
      const request = () => {
        this.#outdated = this.#dropped = false;
        state = this.controls.state;
        asked = performance.now();
        const playing = this.player?.playing || this.#lull !== undefined;
        return this.isConnected ? { ...this.#requestFor(state), playing } : undefined;
      };
      const foreseen = this.#isFilm ? await this.#filmed() : this.#foresight.viewOf(this.controls.state);
      if (foreseen) request();
      const reply = foreseen ?? await this.python.ask(request, () => this.#distance());
      if (reply.failed) this.#outdated = false;
      if (reply.failed || reply.error) this.#fail(reply);
      else if (!reply.skipped && !this.#dropped) {
        const isQuick = performance.now() - asked < QUICK_MS;
        this.#goLive(reply, state);
        if (isQuick) this.#foresight.follow(before, state, reply);
        else this.#foresight.forget();
      }
      this.#showStatus();
    }
    this.#updating = undefined;
  }

  /** @param {() => State | undefined} next */
  #drawAhead(next) {
    return this.python.askIfIdle(() => {
      const state = this.isConnected && next();
      return state ? this.#requestFor(state) : undefined;
    });
  }

  /** Python draws first what the reader is looking at. */
  #distance() {
    if (!this.#near) return Infinity;
    const { top, bottom } = this.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight);
  }

  /** Show the frame for the controls' values, and say whether there is one. */
  #drawFrame() {
    const state = this.controls.state, view = this.usesFrames && this.#frames.viewOf(state);
    if (view && differ(state, this.drawn)) this.#draw(view, state, false);
    return Boolean(view);
  }

  /** @param {Reply} view @param {State} state */
  #goLive(view, state) {
    // The frame that is shown may be more recent than Python's first view.
    const hasPlayedOn = this.usesFrames && this.player?.playing && differ(state, this.drawn);
    const wasAhead = this.#outdated && (hasPlayedOn || !differ(this.controls.state, this.drawn));
    if (this.dataset.state === "error") this.#alert.replaceChildren();
    if (this.dataset.state !== "live") this.dataset.state = "live";
    if (!wasAhead) this.#draw(view, state, true);
  }

  /** @param {Reply} view @param {State} state @param {boolean} live */
  #draw(view, state, live) {
    this.#drawing.show(view.drawing);
    this.#readouts.show(view.readouts);
    this.halted = Boolean(view.halted) && !differ(state, this.controls.state);
    if (this.halted) this.#halt(state, view.halted);
    if (differ(state, this.drawn)) {
      clearTimeout(this.#summaryTimer);
      this.#summaryTimer = setTimeout(() => one(this, ".lesson-summary").textContent = view.summary, SUMMARY_DELAY_MS);
    }
    this.drawn = state;
    this.dispatchEvent(new CustomEvent("draw", { detail: { live } }));
  }

  /** The reason is among the readouts, which may be a screen away from the player.
   * @param {State} state @param {true | number} lastStep */
  #halt(state, lastStep) {
    const stepped = this.player && state[this.player.name] !== this.drawn[this.player.name];
    this.player?.stop();
    if (this.player && lastStep !== true && Number(state[this.player.name]) > lastStep) {
      this.controls.set({ [this.player.name]: String(lastStep) });
      queueMicrotask(() => this.update());
    }
    const reason = one(this, ".lesson-note.warning");
    if (!stepped || !reason || !Number(state[String(this.player?.name)])) return;
    const { top, bottom } = this.getBoundingClientRect();
    if (top < innerHeight && bottom > 0 && reason.getBoundingClientRect().bottom > innerHeight) {
      this.tell(String(reason.textContent));
    }
  }

  /** @param {Reply} reply */
  #fail({ failed, error }) {
    const told = this.dataset.state === "error" && failed && this.#alert.firstChild;
    if (differ(this.controls.state, this.drawn) || this.player?.goal) this.player?.suspend();
    this.dataset.state = "error";
    if (told) return;
    const cause = failed ? explainFailure(failed) : say("figure_failed", { error });
    const retry = button(say("retry"), () => {
      one(this, ".lesson-controls :is(input:not([type=hidden], [hidden]), button)")?.focus({ preventScroll: true });
      if (failed) this.python.retry();
      else this.#restart();
    });
    const outlook = say(failed && this.dataset.frames ? "frames_only" : "old_drawing");
    this.#alert.replaceChildren(`${cause} ${outlook} `, isHopeless(failed) ? "" : retry);
  }

  #showStatus() {
    if (this.#isFilm) return;
    const { state } = this.dataset, { ready, progress, wheelBytes } = this.python, goal = this.player?.goal;
    const stale = (differ(this.controls.state, this.drawn) || Boolean(goal)) && !(this.player?.playing && ready);
    this.#status.stale = stale;
    if (state === "static") this.#status.say(say("touch_to_start"));
    else if (state === "error") this.#status.say(stale ? say("not_updated") : "");
    else if (!ready && (stale || state === "loading")) {
      const doing = wheelBytes ? "loading_libraries_at" : stale ? "waiting_at" : "loading_at";
      this.#status.say(say(doing, { percent: progress, size: inUnits(wheelBytes) }), progress / 100);
    } else if (goal) {
      const [[name, last]] = Object.entries(goal), step = this.drawn[name];
      this.#status.say(say("replaying", { step, last }), Number(step) / Number(last));
    } else this.#status.say("");
  }
}

/** @param {State} a @param {State} b */
const differ = (a, b) => Object.keys(a).some((name) => a[name] !== b[name]);
