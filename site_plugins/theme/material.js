// Runs just after boot.js, on each page shown, and keeps to the same old syntax.
{
  const page = /** @type {{lessonPatched?: boolean}} */ (globalThis), isFirstPage = document.readyState === "loading";
  /** She may have scrolled already, and browsers do not always anchor the scroll. @param {() => void} change */
  const keepingHerPlace = (change) => {
    const blocks = scrollY ? Array.from(document.querySelectorAll(".md-typeset > *")) : [];
    const seen = blocks.find((block) => block.getBoundingClientRect().bottom > innerHeight / 3);
    const top = seen ? seen.getBoundingClientRect().top : 0;
    change();
    if (seen) scrollBy(0, seen.getBoundingClientRect().top - top);
  };

  /** Material restyles the whole page four times as it starts, and Python wants the processor too.
   * Until then, what is off screen is left out. */
  const spareTheProcessor = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // An anchor, or a scroll position to restore, needs the true heights.
    if (location.hash || !arrival || arrival.type !== "navigate") return;
    const { classList } = document.documentElement;
    classList.add("lesson-starting");
    const layOutAll = () => {
      if (classList.contains("lesson-starting")) keepingHerPlace(() => classList.remove("lesson-starting"));
    };
    /** Nothing may move between a press and its release, or the click would miss. */
    const layOutIfFree = () => {
      if (document.querySelector(":active")) setTimeout(layOutIfFree, 100);
      else layOutAll();
    };
    // Once Python is there, or is slow to come; and before any jump through the page.
    document.addEventListener("DOMContentLoaded", () => setTimeout(layOutIfFree, 2500));
    addEventListener(
      "draw",
      (event) => /** @type {CustomEvent} */ (event).detail.live && setTimeout(layOutIfFree, 300),
      true,
    );
    addEventListener("focusin", layOutIfFree, true);
    for (const type of ["click", "hashchange", "popstate", "beforeprint"]) addEventListener(type, layOutAll, true);
  };

  /** Until it has navigated once, Material takes a move to an anchor for a new page, and wipes the reader's work.
   * This cannot wait for main.js: a window's listeners run in the order they were added. */
  const keepPageOnAnchors = () => {
    const first = location.pathname + location.search;
    /** @param {Location | HTMLAnchorElement} to */
    const isFirst = (to) => to.pathname + to.search === first;
    let hasNavigated = false;
    addEventListener("click", () => hasNavigated = hasNavigated || history.scrollRestoration === "manual"); // Material's mark.
    addEventListener("popstate", (event) => {
      hasNavigated = hasNavigated || !isFirst(location);
      if (!hasNavigated) event.stopImmediatePropagation();
    });
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[href*='#']");
      if (!hasNavigated && link instanceof HTMLAnchorElement && isFirst(link)) event.stopPropagation();
    }, { capture: true });
  };

  /** These keys turn the page, and a student types them in answers: a comma, after a click beside the field. */
  const keepPageOnTyping = () =>
    document.addEventListener("keydown", (event) => {
      if (/^[,.np]$/.test(event.key) && document.querySelector("lesson-work")) event.stopPropagation();
    });

  /** Material takes every alternate link for a translation, and would ask for a sitemap beside the deck. */
  const hideTheDeck = () => {
    const find = document.querySelectorAll.bind(document);
    document.querySelectorAll = (/** @type {string} */ selector) =>
      find(selector === "link[rel=alternate]" ? `${selector}:not([data-format])` : selector);
  };

  if (!page.lessonPatched) keepPageOnTyping(), hideTheDeck();
  page.lessonPatched = true;
  if (isFirstPage && "first" in /** @type {HTMLElement} */ (document.currentScript).dataset) spareTheProcessor();
  if (isFirstPage) keepPageOnAnchors();
}
