// Only under `mkdocs serve`. Repeats each problem at its place, and keeps a count in view that leads to them.
{
  const banner = /** @type {HTMLElement} */ (document.currentScript?.previousElementSibling);

  /** The faulty link, or the last spot at or before the problem's line. @param {DOMStringMap} problem */
  const spotOf = ({ file, line, target }) => {
    if (target) return document.querySelector(`[data-target="${CSS.escape(target)}"]:not(.lesson-problems *)`);
    const spots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-place]")]);
    const lineOf = (/** @type {HTMLElement} */ spot) => Number(spot.dataset.place?.slice(`${file}:`.length));
    const before = spots.filter((spot) => spot.dataset.place?.startsWith(`${file}:`) && lineOf(spot) <= Number(line));
    return before.sort((a, b) => lineOf(a) - lineOf(b)).at(-1);
  };

  /** Under the line that holds the spot, and out of whatever hides it. @param {Element} spot @param {Element} mark */
  const place = (spot, mark) => {
    const hidden = spot.parentElement?.closest("[hidden]");
    const line = hidden ?? spot.closest("p, li, td, th, dd, h1, h2, h3, h4, h5, h6") ?? spot;
    if (line.matches("li, td, th, dd")) line.append(mark);
    else line.after(mark);
    for (let fold = mark.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
      fold.open = true;
    }
  };

  /** @param {HTMLElement} item @returns {HTMLElement} where the problem is best seen */
  const mark = (item) => {
    const spot = spotOf(item.dataset);
    if (!spot) return item;
    const copy = Object.assign(document.createElement("div"), { className: "lesson-problem", lang: "en" });
    copy.textContent = item.textContent;
    copy.toggleAttribute("data-note", "note" in item.dataset);
    place(spot, copy);
    return copy;
  };

  const show = () => {
    const marks = [...banner.querySelectorAll("li")].map(mark);
    const failing = marks.filter((mark) => !("note" in mark.dataset));
    const stops = failing.length ? failing : marks;
    const count = Object.assign(document.createElement("button"), { className: "lesson-problem-count" });
    count.textContent = `${stops.length} ${failing.length ? "problem" : "note"}${stops.length > 1 ? "s" : ""}`;
    count.toggleAttribute("data-note", !failing.length);
    let next = 0;
    count.onclick = () => {
      const stop = stops[next++ % stops.length];
      const tab = stop.closest(".tabbed-block");
      const rank = tab ? [...tab.parentElement?.children ?? []].indexOf(tab) : 0;
      /** @type {HTMLElement | undefined} */ (tab?.closest(".tabbed-set")?.children[rank])?.click();
      stop.tabIndex = -1;
      stop.scrollIntoView({ block: "center" });
      stop.focus({ preventScroll: true });
    };
    banner.append(count);
  };

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show, { once: true });
  else show();
}
