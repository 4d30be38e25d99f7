import { Entry } from "../work/store.js";
import { embedName } from "./address.js";
import { readChanges, writeChanges } from "./changes.js";

/** @typedef {import("./controls.js").State} State */

/** What a figure keeps: its settings, its epoch, the changes made during its run, and the texts that she has entered. */
export class Memory {
  #run;
  #texts;
  #controls;
  /** The state as it was last shown or saved. A tab that changes nothing must not overwrite another's work. */
  #known = "";

  /** @param {string} key @param {import("./controls.js").Controls} controls
   * @param {State} [start] the state of an embed's link, which stands until she changes something */
  constructor(key, controls, start) {
    this.#run = new Entry(`figure ${key}${embedName()}`);
    this.#texts = controls.areas.map((area) => ({ area, entry: new Entry(area.id + embedName()) }));
    this.#controls = controls;
    this.start = start;
  }

  get entries() {
    return [this.#run, ...this.#texts.map(({ entry }) => entry)];
  }

  /** @returns {State} */
  read() {
    const { settings, epoch, changes } = this.#run.readRecord(), { counter } = this.#controls;
    const [log] = this.#controls.withRole("changes");
    const state = { ...settings ?? this.start, ...counter && epoch ? { [counter]: String(epoch) } : {} };
    if (log && Array.isArray(changes) && changes.length && changes.every(Array.isArray)) {
      state[log] = writeChanges(/** @type {any} */ (changes));
    }
    for (const { area, entry } of this.#texts) {
      const text = entry.read() ?? this.start?.[area.name], selects = JSON.parse(area.dataset.selects ?? "{}");
      if (text) Object.assign(state, { [area.name]: text }, settings || this.start ? {} : selects);
      else if (Object.keys(selects).length && this.#controls.uses(area, state)) {
        // The text has gone with its tab, and so has the run that was made on it.
        for (const name of [...Object.keys(selects), counter, log]) delete state[name];
      }
    }
    return state;
  }

  /** Note that this state is what the figure has made of `read`, and so no news. @param {State} state */
  assume(state) {
    this.#known = JSON.stringify(this.#moved(state));
  }

  /** @param {State} state */
  write(state) {
    const moved = this.#moved(state), known = this.#known;
    this.assume(state);
    if (known === this.#known) return;
    for (const { area, entry } of this.#texts) {
      const text = moved[area.name] ?? null;
      if (text !== entry.read()) entry.write(text);
    }
    const { counter, texts } = this.#controls, [log] = this.#controls.withRole("changes");
    const settings = Object.entries(moved).filter(([name]) => ![counter, log].includes(name) && !(name in texts));
    const run = {
      settings: Object.fromEntries(settings),
      epoch: Number(state[counter] ?? 0),
      changes: readChanges(state[log] ?? ""),
    };
    this.#run.writeRecord(Object.keys(moved).length || this.start ? run : undefined);
  }

  /** What is worth keeping of a state. @param {State} state @returns {State} */
  #moved(state) {
    const { initial } = this.#controls, fleeting = this.#controls.withRole("fleeting");
    const moved = Object.entries(state).filter(([name, value]) => value !== initial[name] && !fleeting.includes(name));
    return Object.fromEntries(moved);
  }
}
