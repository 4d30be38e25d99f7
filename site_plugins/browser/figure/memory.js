import { store } from "../shared/store.js";
import { readChanges, writeChanges } from "./changes.js";

/** @typedef {import("./controls.js").State} State */

/** What a figure keeps: its settings, its epoch, and the changes made during its run.
 * A text that the reader enters lasts only as long as her tab, since school computers are shared. */
export class Memory {
  #run;
  #texts;
  #controls;

  /** @param {string} key @param {import("./controls.js").Controls} controls */
  constructor(key, controls) {
    this.#run = store.record(`figure ${key}`);
    this.#texts = controls.areas.map((area) => ({ area, entry: store.entry(area.id, "sessionStorage") }));
    this.#controls = controls;
  }

  /** @returns {State} */
  read() {
    const { settings, epoch, changes } = this.#run.read(), { counter } = this.#controls;
    const [log] = this.#controls.withRole("changes");
    const state = { ...settings, ...counter && epoch ? { [counter]: String(epoch) } : {} };
    if (log && Array.isArray(changes) && changes.length && changes.every(Array.isArray)) {
      state[log] = writeChanges(/** @type {any} */ (changes));
    }
    for (const { area, entry } of this.#texts) {
      const text = entry.read(), selects = JSON.parse(area.dataset.selects ?? "{}");
      if (text) Object.assign(state, { [area.name]: text }, settings ? {} : selects);
      else if (Object.keys(selects).length && this.#controls.uses(area, state)) {
        // The text has gone with its tab, and so has the run that was made on it.
        for (const name of [...Object.keys(selects), counter, log]) delete state[name];
      }
    }
    return state;
  }

  /** @param {State} state */
  write(state) {
    const { counter, initial, texts } = this.#controls;
    const [log] = this.#controls.withRole("changes"), fleeting = this.#controls.withRole("fleeting");
    const changed = Object.entries(state).filter(([name, value]) =>
      value !== initial[name] && !fleeting.includes(name)
    );
    const settings = Object.fromEntries(changed.filter(([name]) => ![counter, log].includes(name) && !(name in texts)));
    const changes = readChanges(state[log] ?? "");
    this.#run.write(changed.length ? { settings, epoch: Number(state[counter] ?? 0), changes } : undefined);
    for (const { area, entry } of this.#texts) {
      const text = state[area.name] === initial[area.name] ? null : state[area.name];
      if (text === null) entry.forget();
      else if (text !== entry.read()) entry.write(text);
    }
  }
}
