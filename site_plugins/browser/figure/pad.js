// The square in which she draws: see lesson_core/kit/pad.py. Its ink does not wait for Python.
import { all, one } from "../shared/dom.js";
import { say } from "../shared/words.js";

const SIDE = 100;
/** In the pad's units. Points that are any closer add nothing to a stroke's shape. */
const LEAST_STEP = 2;

/** Draw what this input holds. @param {HTMLInputElement} input */
export function showInk(input) {
  const strokes = input.value.split("-").filter(Boolean);
  const path = strokes.map((stroke) => `M${stroke.replace(/(..)(..)/g, "$1 $2 ")}h0`).join("");
  one(/** @type {HTMLElement} */ (input.parentElement), "path").setAttribute("d", path);
}

/** @param {import("./figure.js").LessonFigure} figure @param {HTMLElement} pad */
export function enablePad(figure, pad) {
  const { controls } = figure, sheet = one(pad, "svg");
  /** @type {HTMLInputElement} */
  const input = one(pad, "input"), { name } = input;
  const examples = [controls.initial, ...all(figure, "[data-preset]").map((p) => JSON.parse(String(p.dataset.preset)))];
  /** The stroke under way. A second finger, or a palm, draws nothing. @type {{pointerId: number, at: number[]}=} */
  let pen;

  /** @param {PointerEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = sheet.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share) => Math.max(0, Math.min(SIDE - 1, Math.floor(SIDE * share))));
  }

  /** @param {string} before @param {number[]} at @param {import("./controls.js").State} [others] */
  function add(before, at, others = {}) {
    const text = before + at.map((coordinate) => String(coordinate).padStart(2, "0")).join("");
    if (controls.accepts({ [name]: text })) return controls.change({ [name]: text, ...others });
    pen = undefined;
    figure.tell(say("pad_full"));
  }

  sheet.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    event.preventDefault();
    sheet.setPointerCapture(event.pointerId);
    pen = { pointerId: event.pointerId, at: placeOf(event) };
    const isHers = input.value && !examples.some((state) => state[name] === input.value); // An example gives way.
    add(isHers ? `${input.value}-` : "", pen.at, JSON.parse(String(input.dataset.sets)));
  });
  sheet.addEventListener("pointermove", (event) => {
    if (pen?.pointerId !== event.pointerId) return;
    const at = placeOf(event);
    if (Math.hypot(at[0] - pen.at[0], at[1] - pen.at[1]) >= LEAST_STEP) add(input.value, pen.at = at);
  });
  sheet.addEventListener("lostpointercapture", () => pen = undefined);
}
