/** @typedef {import("./controls.js").State} State */
/** @typedef {{pieces: string[], views: Record<string, [number[], number[], string, boolean | number]>}} Reel
 * One control's views, by its value. Their markup is lists of pieces, since neighbours share nearly all of it. */

/** The views that the build drew: each position of each control, the others being as in the page. */
export class Frames {
  /** @type {Record<string, Reel>} */ #reels = {};
  /** @type {Promise<void> | undefined} */ #loading;
  #url;
  #initial;

  /** @param {string | undefined} url @param {State} initial */
  constructor(url, initial) {
    this.#url = url;
    this.#initial = initial;
  }

  /** Never fails: without frames, the figure only waits for Python. */
  load() {
    return this.#loading ??= !this.#url ? Promise.resolve() : fetch(this.#url, { priority: "high" })
      .then((response) => response.json())
      .then((reels) => void (this.#reels = reels), () => this.#loading = undefined);
  }

  /** @param {State} state @returns {import("../shared/python.js").Reply | undefined} */
  viewOf(state) {
    const moved = Object.keys(state).filter((name) => state[name] !== this.#initial[name]);
    const name = moved[0] ?? Object.keys(this.#reels)[0], reel = this.#reels[name];
    const view = moved.length < 2 && reel?.views?.[state[name]];
    if (!view) return undefined;
    const [drawing, readouts, summary, halted] = view;
    const markup = (/** @type {number[]} */ ranks) => ranks.map((rank) => reel.pieces[rank]).join("");
    return { drawing: markup(drawing), readouts: markup(readouts), summary, halted };
  }
}
