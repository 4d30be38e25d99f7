import { all, within } from "../shared/dom.js";

const CELL = ".lesson-cells > button";

/** A click takes a cell to its next value, and a stroke gives that value to the cells that it crosses.
 * @param {HTMLElement} drawing @param {import("./controls.js").Controls} controls */
export function enablePaint(drawing, controls) {
  /** @type {{grid: HTMLElement, digit: string} | undefined} */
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
    stroke = cell ? paint(cell) : undefined;
  });
  drawing.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    if (!buttons) stroke = undefined;
    const cell = stroke && document.elementFromPoint(clientX, clientY);
    if (cell && cell.parentElement === stroke?.grid) paint(cell, stroke.digit);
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
