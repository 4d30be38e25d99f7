/** @typedef {import("./controls.js").State} State */
/** @typedef {import("../shared/python.js").Reply} Reply */

/** How far from the slider's likeliest next position Python looks, in steps, nearest first. */
const DETOURS = [0, 1, -1, 2, -2, 3, -3, 4, 5, 6];
const MOST_VIEWS = 64;

/** While a slider is moving, Python spends its idle moments on the positions that it is about to reach.
 * The thumb and the picture then change in one frame, instead of the browser painting twice. */
export class Foresight {
  /** By state, oldest first. A state that raised has no view. @type {Map<string, Reply | undefined>} */
  #views = new Map();
  /** @type {State[]} */ #wanted = [];
  #working = false;
  #controls;
  #draw;

  /** @param {import("./controls.js").Controls} controls
   * @param {(next: () => State | undefined) => Promise<Reply>} draw asks Python, once nothing else waits */
  constructor(controls, draw) {
    this.#controls = controls;
    this.#draw = draw;
  }

  /** @param {State} state */
  viewOf(state) {
    return this.#views.size ? this.#views.get(JSON.stringify(state)) : undefined;
  }

  /** The picture has gone from one state to another: if one slider did that, expect it to go on.
   * @param {State} from @param {State} to @param {Reply} view */
  follow(from, to, view) {
    const [name, other] = Object.keys(to).filter((name) => to[name] !== from[name]);
    const slider = name && !other ? this.#controls.input(name) : undefined;
    if (slider?.type !== "range") return this.forget();
    const stride = Number(to[name]) - Number(from[name]), step = Math.sign(stride) * Number(slider.step);
    const trial = /** @type {HTMLInputElement} */ (slider.cloneNode());
    this.#keep(to, view);
    this.#wanted = DETOURS.map((detour) => {
      trial.value = String(Number(to[name]) + stride + detour * step); // It snaps to its steps and its ends.
      return { ...to, [name]: trial.value };
    });
    if (!this.#working) this.#work();
  }

  forget() {
    this.#wanted = [];
    this.#views.clear();
  }

  async #work() {
    this.#working = true;
    for (let going = true; going;) {
      /** @type {State | undefined} */ let state;
      const reply = await this.#draw(() => state = this.#wanted.find((next) => !this.#views.has(JSON.stringify(next))));
      if (state) this.#keep(state, reply.drawing === undefined ? undefined : reply);
      going = reply.drawing !== undefined;
    }
    this.#working = false;
  }

  /** @param {State} state @param {Reply | undefined} view */
  #keep(state, view) {
    this.#views.set(JSON.stringify(state), view);
    if (this.#views.size > MOST_VIEWS) this.#views.delete([...this.#views.keys()][0]);
  }
}
