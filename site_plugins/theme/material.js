// Runs just before boot.js, on each page shown. Only the first needs it: later ones come by instant navigation.
if (document.readyState === "loading") {
  /** Material restyles the whole page four times as it starts; until then, what is off screen is left out. */
  const spareTheProcessor = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // An anchor, or a scroll position to restore, needs the true heights.
    if (location.hash || arrival?.type !== "navigate") return;
    const { classList } = document.documentElement;
    classList.add("lesson-starting");
    document.addEventListener("DOMContentLoaded", () => classList.remove("lesson-starting"), { once: true });
  };

  /** Until it has navigated once, Material takes a move to an anchor for a new page, and wipes the reader's work.
   * This cannot wait for links.js: a window's listeners run in the order they were added. */
  const keepPageOnAnchors = () => {
    const first = location.pathname + location.search;
    /** @param {Location | HTMLAnchorElement} to */
    const isFirst = (to) => to.pathname + to.search === first;
    let hasNavigated = false;
    addEventListener("click", () => hasNavigated ||= history.scrollRestoration === "manual"); // Material's mark.
    addEventListener("popstate", (event) => {
      hasNavigated ||= !isFirst(location);
      if (!hasNavigated) event.stopImmediatePropagation();
    });
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[href*='#']");
      if (!hasNavigated && link instanceof HTMLAnchorElement && isFirst(link)) event.stopPropagation();
    }, { capture: true });
  };

  if ("figures" in (document.currentScript?.dataset ?? {})) spareTheProcessor();
  keepPageOnAnchors();
}
