import { one, within } from "../shared/dom.js";
import { say } from "../shared/words.js";

// When steps are slow, a frame takes as many as fit in about this long.
const FRAME_MS = 50;
// A replay goes in slices about this long. The limit in steps is for when cached steps give way to slow ones.
const SLICE_MS = 350, LONGEST_SLICE = 10;
// A counter that cannot seek has few frames. At this pace the eye follows them, and they last until Python is here.
const FRAMED_STEP_MS = 200;

/** Play, pause, step and rewind. All they do is move a counter that is one of the figure's controls. */
export class Player {
  playing = false;
  /** @type {Record<string, string> | undefined} The counter's value once the replay under way is over. */
  goal;
  #run = 0;
  #root;
  #figure;

  /** @param {HTMLElement} root @param {import("./figure.js").LessonFigure} figure */
  constructor(root, figure) {
    this.#root = root;
    this.#figure = figure;
    this.name = String(root.dataset.name);
    root.addEventListener("click", (event) => {
      const action = within(event, "[data-play]")?.dataset.play;
      if (!action || (action === "step" && figure.halted)) return;
      // A counter with no track cannot be slid back to where it was.
      if (action === "rewind" && figure.controls.counter) return figure.replacing(() => this.#press(action));
      if (action !== "play" || this.playing) return figure.guardingChanges(() => this.#press(action));
      figure.clearMessage();
      return this.play();
    });
  }

  /** Stop, and move the counter as this button does. @param {string} action */
  #press(action) {
    const figure = this.#figure;
    figure.clearMessage();
    this.pause();
    this.goal = undefined;
    const moves = { rewind: 0, back: this.#step - 1, step: this.#step + 1, play: this.#step };
    this.#step = moves[/** @type {keyof moves} */ (action)];
    if (action === "rewind") figure.changes?.clear();
    else figure.changes?.goBackTo(this.#step);
    figure.update();
  }

  get #step() {
    return Number(this.#figure.controls.input(this.name).value);
  }

  set #step(step) {
    this.#figure.controls.set({ [this.name]: String(Math.max(0, Math.min(this.#last, step))) });
  }

  get #last() {
    return Number(this.#figure.controls.input(this.name).max);
  }

  /** Stop on the picture that the reader sees, without waiting for the one being computed. */
  pause() {
    if (!this.playing) return;
    this.stop();
    this.#step = Number(this.#figure.drawn[this.name]);
    this.#figure.dropPendingView();
  }

  stop() {
    this.goal = undefined;
    this.suspend();
  }

  /** Stop, but keep the goal of a replay: Python has failed, and may be tried again. */
  suspend() {
    this.#run++;
    this.#show(false);
  }

  /** Go through every step up to this one, as a counter that cannot seek must. Pause stops it. @param {number} last */
  async replay(last) {
    const run = ++this.#run, end = Math.min(last, this.#last);
    this.goal = { [this.name]: String(end) };
    this.#show(true);
    await this.#figure.update();
    for (let stride = 1; run === this.#run && this.#step < end;) {
      const start = performance.now();
      this.#step = Math.min(end, this.#step + stride);
      await this.#figure.update();
      const fitting = Math.floor(stride * SLICE_MS / (performance.now() - start));
      stride = Math.max(1, Math.min(fitting, 2 * stride, LONGEST_SLICE));
    }
    if (run !== this.#run) return;
    this.stop();
    this.#figure.update();
  }

  /** @param {string} name of the control that the reader has just moved */
  noteChange(name) {
    const { dataset } = this.#root, { changes } = this.#figure;
    if (dataset.spares?.split(" ").includes(name)) return;
    if (name === this.name || this.goal) this.stop();
    const goesOn = !this.#figure.halted && changes?.note(name, this.#step); // A run that has halted cannot.
    if (name === this.name || goesOn || !("restarts" in dataset)) return;
    this.#step = 0;
    changes?.clear();
  }

  /** @param {boolean} playing */
  #show(playing) {
    this.playing = playing;
    one(this.#root, "[data-play=play]").textContent = say(playing ? "pause" : "play");
  }

  async play() {
    this.goal = undefined;
    const run = ++this.#run, stepMs = 1000 / Number(this.#root.dataset.speed);
    const longestStride = Math.ceil(FRAME_MS / 2 / stepMs) * 2 - 1;
    this.#show(true);
    const hasEnded = this.#step === this.#last || (this.#figure.halted && !this.#figure.controls.counter);
    if (hasEnded) this.#step = 0;
    await this.#figure.update();
    for (let stride = 1; run === this.#run;) {
      if (document.hidden || this.#step === this.#last) {
        this.stop();
        return void this.#figure.update(); // With the details that play has let lag.
      }
      const start = performance.now();
      this.#step += stride;
      await this.#figure.update();
      const spent = performance.now() - start, isFramed = this.#figure.controls.counter && this.#figure.usesFrames;
      const due = stride * Math.max(stepMs, isFramed ? FRAMED_STEP_MS : 0);
      if (spent < due) await new Promise((resolve) => setTimeout(resolve, due - spent));
      if (spent > FRAME_MS * 1.3) stride = Math.max(1, stride - 1);
      else if (spent > due && spent < FRAME_MS) stride = Math.min(longestStride, stride + 1);
    }
  }
}
