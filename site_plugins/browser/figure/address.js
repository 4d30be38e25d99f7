// The one owner of the page's address. A link such as #slice?x1=2&x2=-1.5 is an order, carried out once: the address
// then names only the figure, so that a reload or Back finds the reader's latest state, and not the link's.
// In a frame, the link stays: it is the embed's own starting point, and its name.
import { checksum } from "../shared/checksum.js";
import { all, one, within } from "../shared/dom.js";
import { store } from "../work/store.js";
import { say } from "../shared/words.js";

/** @typedef {import("./figure.js").LessonFigure} LessonFigure */

const isEmbed = () => parent !== self && document.documentElement.classList.contains("lesson-alone");

/** What sets an embed's work apart from that of the same figure's other embeds: its link, and its frame's rank. */
export function embedName() {
  if (!isEmbed()) return "";
  const rank = Array.from({ length: parent.length }, (_, rank) => parent[rank]).indexOf(self);
  return rank || location.hash ? ` ${checksum(`${rank}${location.hash}`)}` : "";
}

export function watchAddress() {
  addEventListener("hashchange", followAddress);
  // Captured, so that a theme's instant navigation does not take the click for a change of page.
  document.addEventListener("click", (event) => {
    const target = within(event, "a[data-figure]")?.dataset.figure;
    if (!target || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    rememberScroll();
    history.pushState(null, "", location.href);
    follow(target);
  }, { capture: true });
}

/** A theme may have turned off the browser's own scroll restoration, and does not know of our entries.
 * @param {PopStateEvent} event @param {string} pathname of the page that is shown */
export function returnToScroll({ state }, pathname) {
  if (location.pathname === pathname && typeof state?.y === "number") scrollTo(0, state.y);
}

export function followAddress() {
  if (location.hash.includes("?")) follow(location.hash.slice(1));
}

/** @param {LessonFigure} figure @param {import("./controls.js").State} state */
export function linkTo(figure, state, page = location.pathname) {
  const url = new URL(page, location.href);
  url.hash = `${figure.dataset.key}?${new URLSearchParams(state)}`;
  return url.href;
}

/** @param {string} [url] */
const rememberScroll = (url) => history.replaceState({ ...history.state, x: scrollX, y: scrollY }, "", url);

/** @param {string} target */
function follow(target) {
  const at = target.indexOf("?");
  const key = new URLSearchParams(`key=${target.slice(0, at)}`).get("key");
  const pairs = [...new URLSearchParams(target.slice(at + 1))], state = Object.fromEntries(pairs);
  /** @type {LessonFigure[]} */
  const figures = all(document, "lesson-figure");
  const figure = figures.find((candidate) => candidate.dataset.key === key), shown = figure ?? figures[0];
  if (!shown) return;
  shown.dispatchEvent(new Event("beforematch", { bubbles: true })); // As a browser does for what a link must unhide.
  const { top, bottom } = one(shown, ".lesson-drawing").getBoundingClientRect();
  // In a frame, either would also move the page that holds it.
  if (!shown.closest(".lesson-alone")) {
    if (top < 60 || bottom + 150 > innerHeight) shown.scrollIntoView();
    shown.tabIndex = -1;
    shown.focus({ preventScroll: true });
  }
  if (!figure?.controls.accepts(state) || pairs.length > Object.keys(state).length) {
    shown.tell(say(figure ? "link_invalid" : "link_elsewhere"));
  } else if (isEmbed()) figure.embed(state);
  else figure.show(state);
  // Without a store, the link is all that a reload can go by.
  if (!isEmbed()) rememberScroll(store.works ? `#${shown.id}` : `#${target}`);
}
