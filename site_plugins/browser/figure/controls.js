import { readDecimal, shown } from "../shared/decimals.js";
import { all, one, reveal, within } from "../shared/dom.js";
import { onceReleased } from "../shared/pressing.js";
import { say } from "../shared/words.js";
import { showInk } from "./pad.js";
import { letFingersScroll } from "./touch.js";

/** @typedef {Record<string, string>} State */

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** Whether what two texts have in common, at their starts and their ends, is over half of each.
 * @param {string} a @param {string} b */
function isMostlyTheSame(a, b) {
  const shortest = Math.min(a.length, b.length);
  let start = 0, end = 0;
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return 2 * (start + end) > Math.max(a.length, b.length);
}

/** A figure's native inputs: their values as strings, and the number fields kept in step with the sliders. */
export class Controls {
  /** @type {Map<string, HTMLInputElement[]>} A choice has several inputs. */
  #inputs = new Map();
  /** @type {Map<string, HTMLElement>} What shows a slider's or a counter's value. */
  #fields = new Map();
  /** @type {State} Each text, before her latest edit. */
  #lastTexts = {};
  #root;
  #changed;
  #figure;

  /**
   * @param {import("./figure.js").LessonFigure} figure
   * @param {(name: string) => void} changed called when the reader moves a control
   */
  constructor(figure, changed) {
    const root = this.#root = one(figure, ".lesson-stage");
    this.#changed = changed;
    this.#figure = figure;
    for (const input of /** @type {HTMLInputElement[]} */ (all(root, ".lesson-controls [name]"))) {
      this.#inputs.set(input.name, [...this.#inputs.get(input.name) ?? [], input]);
    }
    for (const field of all(root, "[data-for]")) this.#fields.set(String(field.dataset.for), field);
    /** The name of the counter of a player that cannot seek, or "". */
    this.counter = one(root, "[type=hidden]")?.getAttribute("name") ?? "";
    /** The state that the page was drawn with; the reader may have moved a control before we ran. */
    this.initial = this.#read("defaultValue", "defaultChecked");
    for (const field of /** @type {HTMLInputElement[]} */ (all(root, ".lesson-field[data-for]"))) {
      if (field.value !== field.defaultValue) this.set({ [field.dataset.for ?? ""]: field.value });
    }
    this.set(this.state);
    letFingersScroll(root);
    root.addEventListener("input", (event) => this.#onInput(/** @type {HTMLInputElement} */ (event.target)));
    root.addEventListener("change", (event) => this.#onChange(/** @type {HTMLInputElement} */ (event.target)));
    root.addEventListener("keydown", (event) => this.#onArrow(event));
  }

  get state() {
    return this.#read("value", "checked");
  }

  /** The texts that the reader has entered, which only a reset may throw away. */
  get texts() {
    return Object.fromEntries(this.areas.map((area) => [area.name, area.value]));
  }

  /** The values that are not the page's. */
  get moved() {
    return Object.fromEntries(Object.entries(this.state).filter(([name, value]) => value !== this.initial[name]));
  }

  /** @returns {HTMLInputElement[]} */
  get areas() {
    return all(this.#root, "textarea");
  }

  /** The names of the hidden controls that have one of these roles. @param {string[]} roles */
  withRole(...roles) {
    return [...this.#inputs.keys()].filter((name) => roles.includes(String(this.input(name).dataset.role)));
  }

  /** Whether this control holds something that she has drawn or built up, which no one move would bring back.
   * @param {string} name */
  holdsHerWork(name) {
    const { value, dataset: { levels, role } } = this.input(name);
    return Boolean(levels || ["kept", "changes", "typed", "drawn"].includes(String(role))) &&
      value !== this.initial[name];
  }

  /** A control that is not as in the page must not stay out of sight. */
  unfoldMoved() {
    for (const name of Object.keys(this.moved)) this.input(name).closest("details")?.setAttribute("open", "");
  }

  /** Whether the figure, in this state, draws that text. @param {HTMLElement} area @param {State} state */
  uses(area, state) {
    return Object.entries(JSON.parse(area.dataset.selects ?? "{}")).every(([name, value]) => state[name] === value);
  }

  /** What a link needs: not a text that is empty or unused, nor a counter at 0. @param {State} state */
  needed(state) {
    const unused = this.areas.filter((area) => !this.uses(area, state)).map((area) => area.name);
    unused.push(...this.withRole("fleeting"));
    const entries = Object.entries(state).filter(([name, value]) =>
      (value || this.#isCleared(name)) && !unused.includes(name)
    );
    return Object.fromEntries(entries.filter(([name, value]) => name !== this.counter || value !== "0"));
  }

  /** Whether it is a line or a pad that the page fills, so that a link must say when it is empty. @param {string} name */
  #isCleared(name) {
    return this.withRole("typed", "drawn").includes(name) && Boolean(this.initial[name]);
  }

  /** @param {State} state */
  accepts(state) {
    return Object.entries(state).every(([name, text]) =>
      this.#inputs.has(name) && this.#valid(name, text) !== undefined
    );
  }

  /** @param {State} state */
  set(state) {
    for (const [name, text] of Object.entries(state)) {
      const value = this.#valid(name, text);
      if (value === undefined) continue;
      for (const input of this.#inputs.get(name) ?? []) {
        if (input.type === "radio") input.checked = input.value === value;
        else if (input.type === "checkbox") input.checked = value === "1";
        else if (input.value !== value) input.value = value;
      }
      this.#mirror(name);
      if (this.input(name).dataset.selects) this.#lastTexts[name] = value;
      if (this.input(name).dataset.role === "drawn") showInk(this.input(name));
      if (this.input(name).dataset.role === "hides") this.#hide(value.split(","));
    }
  }

  /** @param {string[]} names */
  #hide(names) {
    one(this.#root, ".lesson-hidden").hidden = !names[0];
    for (const control of all(this.#root, "[data-control]")) {
      control.hidden = names.includes(String(control.dataset.control));
    }
    for (const group of all(this.#root, ".lesson-groups > *")) {
      group.hidden = !one(group, "[data-control]:not([hidden])");
    }
  }

  /** As if the reader had moved these controls. @param {State} state */
  change(state) {
    this.set(state);
    this.#changed(Object.keys(state)[0]);
  }

  /** Move sliders to the steps nearest to these values. @param {[string, number][]} values */
  slideTo(values) {
    const moved = values.filter(([name, value]) => {
      const range = this.input(name), before = range.value;
      range.value = String(value);
      this.#mirror(name);
      return range.value !== before;
    });
    if (moved.length) this.#changed(moved[0][0]);
  }

  /** @param {string} name */
  input(name) {
    return /** @type {HTMLInputElement} */ (this.#inputs.get(name)?.[0]);
  }

  /** @param {"value" | "defaultValue"} value @param {"checked" | "defaultChecked"} checked @returns {State} */
  #read(value, checked) {
    return Object.fromEntries([...this.#inputs].map(([name, inputs]) => {
      if (inputs[0].type === "checkbox") return [name, inputs[0][checked] ? "1" : "0"];
      return [name, (inputs.find((input) => input[checked]) ?? inputs[0])[value]];
    }));
  }

  /** The value as the input spells it, if the control can take it. @param {string} name @param {string} text */
  #valid(name, text) {
    const input = this.input(name);
    if (!input || typeof text !== "string") return undefined;
    if (input.type === "hidden") return /^\d+$/.test(text) && Number(text) <= Number(input.max) ? text : undefined;
    const { levels, pattern, limit } = input.dataset;
    if (pattern) return text.length <= Number(limit) && new RegExp(`^(${pattern})?$`).test(text) ? text : undefined;
    if (levels) return new RegExp(`^[0-${Number(levels) - 1}]{${input.value.length}}$`).test(text) ? text : undefined;
    if (input.type === "range") {
      // A range input snaps to its own grid: if the value comes back unchanged, it was on it.
      const trial = /** @type {HTMLInputElement} */ (input.cloneNode()), value = readDecimal(text);
      trial.value = String(value);
      return Number(trial.value) === value ? trial.value : undefined;
    }
    const options = input.type === "checkbox" ? ["0", "1"] : this.#inputs.get(name)?.map((radio) => radio.value);
    if (input.type === "checkbox" || input.type === "radio") return options?.includes(text) ? text : undefined;
    return text.length > Number(input.dataset.limit) ? undefined : text;
  }

  /** @param {string} value */
  #shown(value) {
    return shown(value, String(this.#root.dataset.decimal));
  }

  /** Show a slider's value in its field, unless the reader is typing there.
   * @param {string} name @param {HTMLElement} [typing] */
  #mirror(name, typing) {
    const field = this.#fields.get(name);
    if (!field) return;
    const text = this.#shown(this.input(name).value);
    this.input(name).setAttribute("aria-valuetext", text);
    field.removeAttribute("aria-invalid");
    if (!(field instanceof HTMLInputElement)) field.textContent = text;
    else if (field !== typing) field.value = text;
  }

  /** @param {HTMLInputElement} target */
  #onInput(target) {
    const name = target.dataset.for ?? target.name;
    if (!name) return;
    const value = target.type === "checkbox" ? "" : this.#valid(name, target.value);
    if (value === undefined) {
      if (target.dataset.limit) this.#figure.tell(say("text_too_long"));
      return;
    }
    if (target.dataset.for) this.input(name).value = value;
    this.#mirror(name, target);
    if (target.dataset.selects) this.#onText(target);
    else this.#unfoldWantedText(name);
    this.#changed(name);
  }

  /** What she has chosen for a text still holds when she only mends it. @param {HTMLInputElement} area */
  #onText(area) {
    const isMended = isMostlyTheSame(this.#lastTexts[area.name] ?? "", area.value), { moved } = this;
    const resets = Object.entries(JSON.parse(String(area.dataset.resets)));
    this.#lastTexts[area.name] = area.value;
    this.set(JSON.parse(String(area.dataset.selects)));
    this.set(Object.fromEntries(resets.filter(([name]) => !(isMended && name in moved))));
  }

  /** If this control now has the figure draw a text that is empty, show her where to put it. @param {string} name */
  #unfoldWantedText(name) {
    for (const area of this.areas) {
      if (!(name in JSON.parse(String(area.dataset.selects))) || !this.uses(area, this.state)) continue;
      area.closest("details")?.setAttribute("open", "");
      if (!area.value) reveal(/** @type {HTMLElement} */ (area.parentElement));
    }
  }

  /** @param {HTMLInputElement} target */
  async #onChange(target) {
    const name = target.dataset.for, file = target.files?.[0];
    if (name && this.#valid(name, target.value) === undefined) {
      const { min, max, step, value } = this.input(name), label = this.input(name).getAttribute("aria-label");
      const [low, high, gap, kept] = [min, max, step, value].map((number) => this.#shown(number));
      target.setAttribute("aria-invalid", "true");
      onceReleased(() => this.#figure.tell(say("out_of_range", { label, low, high, step: gap, kept })));
    } else if (name) {
      this.#mirror(name);
    } else if (file) {
      /** @type {HTMLInputElement} */
      const area = one(/** @type {HTMLElement} */ (target.closest(".lesson-text")), "textarea");
      await this.#open(file, area);
      target.value = "";
    }
  }

  /** @param {File} file @param {HTMLInputElement} area */
  async #open(file, area) {
    const limit = Number(area.dataset.limit);
    if (file.size > limit) return this.#figure.tell(say("file_too_big", { limit: this.#shown(String(limit / 1000)) }));
    const text = await file.arrayBuffer().then((bytes) => UTF8.decode(bytes)).catch(() => undefined);
    if (text === undefined) return this.#figure.tell(say("file_not_utf8"));
    const paste = () => {
      area.value = text;
      this.#onInput(area);
    };
    if (area.value) this.#figure.replacing(paste);
    else paste();
  }

  /** In a number field, the up and down arrows step, as they do in a native one. @param {KeyboardEvent} event */
  #onArrow(event) {
    const name = within(event, ".lesson-field")?.dataset.for;
    if (!name || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const { valueAsNumber, step } = this.input(name);
    this.slideTo([[name, valueAsNumber + (event.key === "ArrowUp" ? 1 : -1) * Number(step)]]);
  }
}
