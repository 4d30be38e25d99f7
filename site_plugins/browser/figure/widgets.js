// The buttons, menus and fields that Python puts in a view: see lesson_core/kit/widgets.py.
import { readDecimal, shown } from "../shared/decimals.js";
import { all, within } from "../shared/dom.js";
import { onceReleased } from "../shared/pressing.js";
import { say } from "../shared/words.js";

const STROKE_PX = 16;

/** @typedef {import("./figure.js").LessonFigure} LessonFigure */

/** What an element's attributes ask of the controls.
 * @param {Element} element @param {import("./controls.js").State} state @param {string} [kind] */
export function asked(element, state, kind = "set") {
  const pairs = Object.keys(state).map((name) => [name, element.getAttribute(`data-${kind}-${name}`)]);
  return /** @type {import("./controls.js").State} */ (Object.fromEntries(pairs.filter(([, text]) => text !== null)));
}

/** @param {LessonFigure} figure @param {HTMLElement} stage */
export function enableWidgets(figure, stage) {
  const { controls } = figure;

  /** @param {Element} element @param {Record<string, string>} [blanks] @param {string} [kind] */
  function apply(element, blanks = {}, kind = "set") {
    const state = controls.state, step = figure.player ? figure.drawn[figure.player.name] : "0";
    const filled = Object.entries(asked(element, state, kind)).map(([name, text]) => {
      /** @type {Record<string, string>} */
      const known = { ...blanks, step, old: state[name] };
      return [name, text.replace(/\{(\w+)\}/g, (whole, blank) => known[blank] ?? whole)];
    }).filter(([name, text]) => text !== state[name]);
    if (!filled.length) return;
    if (controls.accepts(Object.fromEntries(filled))) controls.change(Object.fromEntries(filled));
    else figure.tell(say("no_more_room"));
  }

  stage.addEventListener("click", (event) => {
    const button = within(event, "button");
    if (!button) return;
    const isReplacement = Object.entries(asked(button, controls.state)).some(([name, text]) =>
      controls.holdsHerWork(name) && !text.includes("{old}")
    );
    if (isReplacement) figure.replacing(() => apply(button));
    else apply(button);
  });

  /** @param {Event} event @param {boolean} on */
  function preview(event, on) {
    const button = within(event, ".lesson-plot-button");
    if (!button) return;
    const names = Object.keys(asked(button, controls.state, "preview"));
    if (on) apply(button, {}, "preview");
    else if (names.length) controls.change(Object.fromEntries(names.map((name) => [name, controls.initial[name]])));
  }
  for (const type of ["pointerover", "focusin"]) stage.addEventListener(type, (event) => preview(event, true));
  stage.addEventListener("pointerout", (event) => event.pointerType !== "touch" && preview(event, false));
  stage.addEventListener("focusout", (event) => preview(event, false));

  // A number that she is about to change must stand still.
  stage.addEventListener("focusin", (event) => {
    if (!within(event, "[data-most]") || !figure.player?.playing) return;
    figure.player.pause();
    figure.update();
  });
  stage.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement | null} */ (within(event, ".lesson-toolbar :is(input, select)"));
    if (!field) return;
    const { most } = field.dataset, number = readDecimal(field.value);
    if (!most) return apply(field, { value: field.value });
    onceReleased(() => {
      if (Math.abs(number) <= Number(most)) {
        figure.clearMessage();
        apply(field, { value: String(number) });
      } else figure.tell(say("number_between", { most: shown(most, String(stage.dataset.decimal)) }));
    });
  });
  // A field that was once typed in no longer follows its markup.
  figure.addEventListener("draw", () => {
    for (const field of /** @type {HTMLInputElement[]} */ (all(stage, "[data-most]"))) {
      if (field !== document.activeElement) field.value = field.defaultValue;
    }
    for (const option of /** @type {HTMLOptionElement[]} */ (all(stage, "option[selected]"))) option.selected = true;
  });

  /** @type {{x: number, y: number} | undefined} */
  let last;
  /** @param {PointerEvent} event */
  function sketch(event) {
    const sheet = within(event, ".lesson-sketch"), { clientX: x, clientY: y } = event;
    if (event.type === "pointerdown") last = undefined;
    else if (!last || Math.hypot(x - last.x, y - last.y) < STROKE_PX) return;
    if (!sheet || event.buttons !== 1) return void (last = undefined);
    last = { x, y };
    const box = sheet.getBoundingClientRect(), [x0, x1, y0, y1] = String(sheet.dataset.window).split(" ").map(Number);
    const across = (x - box.left) / box.width, up = (box.bottom - y) / box.height;
    const along = (/** @type {number} */ low, /** @type {number} */ high, /** @type {number} */ share) =>
      (low + (high - low) * share).toFixed(Math.max(0, Math.ceil(2.5 - Math.log10(high - low))));
    if (Math.min(across, up) > 0 && Math.max(across, up) < 1) {
      apply(sheet, { x: along(x0, x1, across), y: along(y0, y1, up) });
    }
  }
  stage.addEventListener("pointerdown", sketch);
  stage.addEventListener("pointermove", sketch);
}
