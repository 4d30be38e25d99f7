// Each slide is as large as its room allows.
import { all, one } from "../shared/dom.js";

/** Of the page's own sizes: 18 px for text, and 14 px in a figure. */
const LARGEST = 1.8, STEP = 0.05;
/** A figure's plots give up this much of their height before its type shrinks. */
const SQUEEZES = [1, 0.85, 0.7];
/** Rather than go under this, a program takes a column of its own, where its lines may wrap. */
const SMALL = 1.28;
/** The least width at which a figure keeps its controls beside its plots, as in figure.css. */
const WIDE = 745;

/** Past `smallest`, what is left scrolls. @param {HTMLElement} slide @param {number} smallest */
export function fit(slide, smallest) {
  const room = one(slide, ".lesson-room"), body = /** @type {HTMLElement | null} */ (room?.firstElementChild);
  if (!body || !room.clientHeight) return;
  const hasFigure = Boolean(body.querySelector("lesson-figure, .lesson-still"));
  const hasCell = Boolean(body.querySelector(":scope > lesson-cell > .lesson-editor"));
  const mayBeCut = [room, ...all(body, "mjx-container[display], .lesson-table, .lesson-entries, pre")];
  const fits = () =>
    room.scrollHeight <= room.clientHeight && mayBeCut.every((box) => box.scrollWidth <= box.clientWidth + 1);
  const largest = hasFigure ? Math.min(LARGEST, room.clientWidth / WIDE) : LARGEST;
  for (let zoom = largest; zoom > smallest - STEP; zoom -= STEP) {
    body.style.zoom = String(Math.max(zoom, smallest));
    const layouts = hasFigure ? ["beside", "below"] : hasCell && zoom < SMALL ? ["", "by-code"] : [""];
    for (const controls of layouts) {
      for (const squeeze of hasFigure ? SQUEEZES : [1]) {
        body.dataset.controls = controls;
        body.style.setProperty("--squeeze", String(squeeze));
        if (fits()) return;
      }
    }
  }
}

/** Fit a slide again whenever what it shows outgrows it, as when a solution is unfolded. It does not grow back, or a
 * figure would breathe as it plays. @param {HTMLElement} slide @param {number} smallest */
export function keepFitted(slide, smallest) {
  const room = one(slide, ".lesson-room");
  if (!room) return;
  const refit = () => room.scrollHeight > room.clientHeight && requestAnimationFrame(() => fit(slide, smallest));
  new ResizeObserver(refit).observe(/** @type {Element} */ (room.firstElementChild));
}
