// Starts reveal.js on a lesson's slides. It runs after main.js, so figures and exercises are already alive.
import { sheetOf } from "../paper/sheets.js";
import { fixedVersion } from "../question/versions.js";
import { all, create, one, within } from "../shared/dom.js";
import { fit, keepFitted } from "./fit.js";

const WIDTH = 1280, HEIGHTS = [720, 960];
/** On a screen, type stays as large as the page's. Paper cannot scroll, so there it shrinks as far as it must. */
const SMALLEST = 1, SMALLEST_ON_PAPER = 0.4;
const TAKES_EVERY_KEY = "input, textarea, select, [contenteditable], .lesson-cells *";

const { Reveal, RevealNotes } = /** @type {any} */ (globalThis);
const root = one(document, ".reveal"), slides = all(root, ".lesson-slide");

/** Slides take the screen's shape, from 16:9 to 4:3. */
const height = () => Math.round(Math.min(Math.max(WIDTH * innerHeight / innerWidth, HEIGHTS[0]), HEIGHTS[1]));

/** @param {KeyboardEvent} event */
function isForTheDeck(event) {
  if (within(event, TAKES_EVERY_KEY)) return false;
  return !(within(event, "button, summary, a") && [" ", "Enter"].includes(event.key));
}

function showPresentSlide() {
  const present = Reveal.getCurrentSlide();
  for (const slide of slides) slide.inert = slide !== present && !Reveal.isOverview();
  if (present) fit(present, SMALLEST);
}

/** A caption is among the notes. Its links to the figure's states stay, as buttons. */
function shortenCaptions() {
  for (const caption of all(root, "lesson-figure figcaption")) {
    caption.replaceChildren(...all(caption, "a[data-figure]"));
  }
}

/** @param {Element} element */
const showSlideOf = (element) => Reveal.slide(slides.findIndex((slide) => slide.contains(element)));

/** An anchor leads to its slide or, if none has it, into the lesson. @param {MouseEvent} event */
function followAnchor(event) {
  const hash = within(event, "a[href^='#']:not([data-figure])")?.getAttribute("href");
  if (!hash) return;
  event.preventDefault();
  event.stopPropagation();
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (target && root.contains(target)) showSlideOf(target);
  else open(root.dataset.lesson + hash);
}

/** One page for each slide, with no answer typed in it. */
function preparePaper() {
  if (document.querySelector(".lesson-handout")) return;
  const copy = sheetOf(root, { kind: "blank", version: fixedVersion() || 1, isNamed: false, exercisesOnly: false });
  const handout = create("div", { className: "lesson-handout" });
  for (const slide of all(copy, "section.lesson-slide")) {
    for (const name of ["style", "hidden", "inert", "aria-hidden"]) slide.removeAttribute(name);
    handout.append(slide);
  }
  document.body.prepend(handout);
  for (const slide of all(handout, ".lesson-slide")) fit(slide, SMALLEST_ON_PAPER);
  addEventListener("afterprint", () => handout.remove(), { once: true });
}

shortenCaptions();
for (const element of all(root, "lesson-figure, lesson-cell")) element.toggleAttribute("data-prevent-swipe", true);
for (const slide of slides) keepFitted(slide, SMALLEST);
root.addEventListener("click", followAnchor, { capture: true });
root.addEventListener("beforematch", (event) => showSlideOf(/** @type {Element} */ (event.target)));
addEventListener("beforeprint", preparePaper);
addEventListener("resize", () => Reveal.configure({ height: height() }));
// Escape gives the keys back to the deck. The editor needs it for itself.
addEventListener("keyup", (event) => {
  if (event.key === "Escape" && !within(event, ".lesson-editor")) within(event, TAKES_EVERY_KEY)?.blur();
});
for (const type of ["ready", "slidechanged", "resize", "overviewshown", "overviewhidden"]) {
  Reveal.on(type, showPresentSlide);
}
document.fonts.addEventListener("loadingdone", showPresentSlide);
Reveal.initialize({
  width: WIDTH,
  height: height(),
  margin: 0,
  minScale: 0.1,
  maxScale: 10,
  center: false,
  display: "flex",
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  keyboardCondition: isForTheDeck,
  plugins: [RevealNotes],
});
