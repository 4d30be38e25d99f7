import { button, create } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { store } from "./store.js";

/** @typedef {import("./store.js").Work} Work */

/** @param {Work} a @param {Work} b */
const differences = (a, b) => [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key));

/** The one way back from whatever replaces the reader's work: a line that says what has happened, and a button. */
export class Undo {
  #line = create("p", { className: "lesson-undo" });
  /** Her work, and what took its place. @type {{hers: Work, replacement: Work, series: string} | undefined} */ #latest;
  #holder;
  #keys;

  /** @param {HTMLElement} holder the line goes at its end @param {() => string[]} keys those of the work at stake */
  constructor(holder, keys) {
    this.#holder = holder;
    this.#keys = keys;
    this.#line.setAttribute("aria-live", "polite");
    holder.append(this.#line);
  }

  /** Do something that changes the store, and offer to undo it if there was work there.
   * If it changes nothing, as the second click of a double one, the earlier offer stands. So it does all through a
   * `series`, such as several links in a row, of which only the first has taken anything of hers.
   * @param {() => void} action @param {string} news what to tell her */
  around(action, news, series = "") {
    const before = this.#work(), latest = this.#latest;
    action();
    const isIdle = !differences(before, this.#work()).length;
    const goesOn = latest && series && series === latest.series && !differences(before, latest.replacement).length;
    if (latest && (isIdle || goesOn)) this.#offer(latest.hers, news, latest.series);
    else this.#offer(before, news, series);
  }

  get isOffered() {
    return Boolean(this.#line.firstChild);
  }

  /** She has gone on from what replaced her work. */
  withdraw() {
    this.#latest = undefined;
    if (this.isOffered) this.#line.replaceChildren();
  }

  /** @param {Work} hers @param {string} news */
  #offer(hers, news, series = "") {
    const replacement = this.#work();
    this.withdraw();
    this.#latest = { hers, replacement, series };
    if (!hers.size || !differences(hers, replacement).length) return;
    // The second click of a double one may land here, if the first has moved the page.
    const undo = button(say("undo"), ({ detail }) => detail > 1 || this.#goBack(hers, replacement));
    this.#line.append(`${news} `, undo);
  }

  /** @param {Work} hers @param {Work} replacement */
  #goBack(hers, replacement) {
    const now = this.#work(), keys = differences(hers, replacement);
    this.withdraw();
    store.put(keys.map((key) => [key, hers.get(key) ?? null]));
    // What she has done since, in the same places, must not be lost either.
    if (keys.some((key) => now.get(key) !== replacement.get(key))) this.#offer(now, say("work_put_back"));
    this.#holder.tabIndex = -1;
    this.#holder.focus({ preventScroll: true });
  }

  /** @returns {Work} */
  #work() {
    const texts = this.#keys().map((key) => [key, store.read(key)]);
    return new Map(/** @type {[string, string][]} */ (texts.filter(([, text]) => text !== null)));
  }
}
