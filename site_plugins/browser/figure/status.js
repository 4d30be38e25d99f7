import { one } from "../shared/dom.js";

const DIM_DELAY_MS = 250;

/** The label on the edge of a figure's controls, and the dimming of a picture that lags behind them. */
export class Status {
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #dimming;
  #figure;
  #label;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#label = one(figure, ".lesson-status");
  }

  /** No style depends on data-stale, which an ordinary redraw sets for a few milliseconds. @param {boolean} stale */
  set stale(stale) {
    if (stale === this.#figure.hasAttribute("data-stale")) return;
    this.#figure.toggleAttribute("data-stale", stale);
    clearTimeout(this.#dimming);
    if (stale) this.#dimming = setTimeout(() => this.#figure.setAttribute("data-dimmed", ""), DIM_DELAY_MS);
    else this.#figure.removeAttribute("data-dimmed");
  }

  /** @param {string} text @param {number} [progress] from 0 to 1 */
  say(text, progress) {
    if (!text && this.#label.hidden) return;
    this.#label.hidden = !text;
    one(this.#label, "span").textContent = text;
    Object.assign(one(this.#label, "progress"), { value: progress ?? 0, hidden: progress === undefined });
  }
}
