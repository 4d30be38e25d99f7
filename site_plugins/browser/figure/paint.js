import { all, within } from "../shared/dom.js";

const CELL = ".lesson-cells > button";
const STEP_PX = 6;

/** A click takes a cell to its next value, and a stroke gives that value to the cells that it crosses.
 * @param {HTMLElement} drawing @param {import("./controls.js").Controls} controls */
export function enablePaint(drawing, controls) {
  /** `x` and `y` are where the pointer last was. @type {{grid: HTMLElement, digit: string, x: number, y: number}=} */
  let stroke;

  /** @param {Element} cell @param {string} [digit] */
  function paint(cell, digit) {
    const grid = /** @type {HTMLElement} */ (cell.parentElement), name = String(grid.dataset.paints);
    const { value, dataset } = controls.input(name), rank = [...grid.children].indexOf(cell);
    digit ??= String((Number(value[rank]) + 1) % Number(dataset.levels));
    if (digit !== value[rank]) controls.change({ [name]: value.slice(0, rank) + digit + value.slice(rank + 1) });
    return { grid, digit };
  }

  drawing.addEventListener("pointerdown", (event) => {
    const cell = !event.button && within(event, CELL);
    stroke = cell ? { ...paint(cell), x: event.clientX, y: event.clientY } : undefined;
  });
  drawing.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    if (!buttons) stroke = undefined;
    if (!stroke) return;
    // A fast pointer is reported several cells apart.
    const { grid, digit, x, y } = stroke, steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / STEP_PX);
    for (let step = 1; step <= steps; step++) {
      const cell = document.elementFromPoint(x + (clientX - x) * step / steps, y + (clientY - y) * step / steps);
      if (cell?.parentElement === grid) paint(cell, digit);
    }
    stroke = { grid, digit, x: clientX, y: clientY };
  });
  drawing.addEventListener("click", (event) => {
    const cell = within(event, CELL);
    if (cell && !(stroke && event.detail)) paint(cell); // From a key, or from a screen reader.
    stroke = undefined;
  });
  drawing.addEventListener("keydown", (event) => {
    const cell = within(event, CELL), grid = cell?.parentElement;
    if (!cell || !grid) return;
    const columns = Number(grid.style.getPropertyValue("--columns")), cells = all(grid, "button");
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step) event.preventDefault();
    // Only the first cell is a tab stop, so going back from another must skip it.
    if (event.key === "Tab" && event.shiftKey) cells[0].focus();
    else if (step) cells[cells.indexOf(cell) + step]?.focus();
  });
}
