/** @typedef {[step: number, name: string, value: string]} Change */

/** @param {string} text @returns {Change[]} */
export const readChanges = (text) =>
  text.split(";").filter(Boolean).map((entry) => entry.split(":")).map((
    [step, name, value],
  ) => [Number(step), name, value]);

/** @param {Change[]} changes */
export const writeChanges = (changes) => changes.map((change) => `${change.join(":")};`).join("");

/** What the reader did during a run. An entry for a followed control holds the value that it had until that step. */
export class Changes {
  /** The controls' values before the latest move. @type {import("./controls.js").State} */ before = {};
  #input;

  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.#input = input;
  }

  get count() {
    return readChanges(this.#input.value).length;
  }

  /** @param {string} name */
  follows(name) {
    return String(this.#input.dataset.follows).split(" ").includes(name);
  }

  /** @param {string} name of the control that has just moved @param {number} step @returns {boolean} if the run goes on */
  note(name, step) {
    if (this.follows(name)) this.#input.value += writeChanges([[step, name, this.before[name]]]);
    this.goBackTo(step);
    return this.follows(name) || name === this.#input.name;
  }

  /** What came later is undone, and from here on the controls have the values that they show. @param {number} step */
  goBackTo(step) {
    /** @type {Change[]} */
    const kept = [];
    for (const [at, name, value] of readChanges(this.#input.value)) {
      const until = Math.min(at, step), isKnown = kept.some((other) => other[0] === until && other[1] === name);
      if (this.follows(name) ? until > 0 && !isKnown : at <= step) kept.push([until, name, value]);
    }
    this.#input.value = writeChanges(kept);
  }

  clear() {
    this.#input.value = "";
  }
}
