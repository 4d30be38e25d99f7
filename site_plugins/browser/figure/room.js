// How a figure takes the room that it has: a whole screen, a frame in another site, or a phone.
import { one } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** The least width, before it is enlarged, at which a figure keeps its controls beside its plots. */
const WIDE = 780;
const MARGINS = 32;

/** @param {HTMLElement} figure */
const fillsTheWindow = (figure) => figure.matches("[data-projected], .lesson-alone *");

/** Enlarge it all, type included, as far as the window allows. @param {HTMLElement} figure */
function fit(figure) {
  const form = one(figure, "form");
  let zoom = fillsTheWindow(figure) ? Math.max(1, innerWidth / WIDE) : 1;
  form.style.zoom = String(zoom);
  while (zoom > 1 && figure.firstElementChild && figure.firstElementChild.scrollHeight > innerHeight - MARGINS) {
    form.style.zoom = String(zoom = Math.max(1, zoom - 0.05));
  }
  // Centred now, and not by the styles: a view that grows must not move the button that she is clicking.
  const spare = innerHeight - MARGINS - Number(figure.firstElementChild?.scrollHeight);
  figure.style.setProperty("--above", `${Math.max(0, spare / 2)}px`);
}

/** @param {HTMLElement} figure @param {boolean} on */
function project(figure, on) {
  if (on === figure.hasAttribute("data-projected")) return;
  figure.toggleAttribute("data-projected", on);
  one(figure, "[data-tool=project]").textContent = say(on ? "leave_full_screen" : "full_screen");
  // Where the browser refuses, as on an iPhone, the figure still covers the page.
  if (on) figure.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  fit(figure);
  if (!on) figure.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} figure @param {AddEventListenerOptions} options */
export function watchRoom(figure, options) {
  one(figure, "[data-tool=project]").addEventListener("click", () => {
    project(figure, !figure.hasAttribute("data-projected"));
  }, options);
  figure.addEventListener("fullscreenchange", () => project(figure, Boolean(document.fullscreenElement)), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && project(figure, false), options);
  addEventListener("resize", () => fillsTheWindow(figure) && fit(figure), options);
  if (fillsTheWindow(figure)) fit(figure);

  // On a phone the drawing stays in view. One that would leave no room for its controls shows its lower part.
  const drawing = one(figure, ".lesson-drawing");
  const sizes = new ResizeObserver(([{ contentRect: { height } }]) => {
    const top = height > innerHeight / 2 ? `min(var(--lesson-header, 0px), 66vh - ${height}px)` : "";
    if (top !== drawing.style.top) drawing.style.top = top;
  });
  sizes.observe(drawing);
  options.signal?.addEventListener("abort", () => sizes.disconnect());
}
