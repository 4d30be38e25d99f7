// Links to a figure's state, in the prose or in the address: #slice?x1=2&x2=-1.5
import { all, within } from "../shared/dom.js";
import { say } from "../shared/words.js";

export function watchLinks() {
  addEventListener("hashchange", followHash);
  // Captured, so that a theme's instant navigation does not take the click for a change of page.
  document.addEventListener("click", (event) => {
    const target = within(event, "a[data-figure]")?.dataset.figure;
    if (!target || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    follow(target);
  }, { capture: true });
}

export function followHash() {
  if (location.hash.includes("?")) follow(location.hash.slice(1));
}

/** @param {string} target */
function follow(target) {
  const at = target.indexOf("?");
  const key = new URLSearchParams(`key=${target.slice(0, at)}`).get("key");
  const pairs = [...new URLSearchParams(target.slice(at + 1))], state = Object.fromEntries(pairs);
  /** @type {import("./figure.js").LessonFigure[]} */
  const figures = all(document, "lesson-figure");
  const figure = figures.find((candidate) => candidate.dataset.key === key);
  if (figure?.controls.accepts(state) && pairs.length === Object.keys(state).length) {
    figure.show(state);
  } else {
    figure?.show({});
    (figure ?? figures[0])?.tell(say(figure ? "link_invalid" : "link_elsewhere"));
  }
  const shown = figure ?? figures[0], box = shown?.querySelector(".lesson-drawing")?.getBoundingClientRect();
  if (box && (box.top < 60 || box.bottom + 150 > innerHeight)) shown.scrollIntoView();
}
