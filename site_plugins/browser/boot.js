// A classic script, because a page opened from the disk may not load modules, and must say so.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const manifest = JSON.parse(script.dataset.manifest ?? "");
  const release = `${script.src} ${script.dataset.manifest}`;
  const page = /** @type {{lessonRelease?: string}} */ (globalThis);
  const parsed = document.readyState === "loading" &&
    new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));

  /** @param {string} cause */
  const freeze = async (cause) => {
    document.documentElement.classList.add("lesson-frozen");
    await parsed;
    const note = { className: "lesson-fixed", textContent: `Cette figure reste fixe, car ${cause}` };
    for (const readouts of document.querySelectorAll("lesson-figure .lesson-readouts")) {
      readouts.after(Object.assign(document.createElement("p"), note));
    }
  };

  /** Python takes longer than all the rest, so it starts first; python.js takes the worker over.
   * @returns {import("./python.js").HeadStart | undefined} */
  const headStart = () => {
    try {
      const name = JSON.stringify({ manifest, library: "library" });
      const worker = new Worker(new URL("worker.js", script.src), { type: "module", name });
      /** @type {Event[]} */
      const missed = [];
      worker.onmessage = worker.onerror = (/** @type {Event} */ event) => missed.push(event);
      return { worker, missed };
    } catch {
      return undefined; // python.js will try in its turn, and tell the reader.
    }
  };

  /** Material restyles the whole page four times as it starts; until then, what is off screen is left out. */
  const spareTheProcessor = () => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // An anchor, or a scroll position to restore, needs the true heights.
    if (!parsed || location.hash || arrival?.type !== "navigate") return;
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

  if (location.protocol === "file:") {
    freeze("la page est ouverte depuis un fichier. Consultez-la en ligne pour la manipuler.");
  } else if (page.lessonRelease && page.lessonRelease !== release) {
    location.reload(); // Instant navigation has brought a page from a newer deployment than our Python.
  } else {
    const saveData = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData;
    const early = "figures" in script.dataset && !saveData && !page.lessonRelease ? headStart() : undefined;
    page.lessonRelease = release;
    if (early) spareTheProcessor();
    if (parsed) keepPageOnAnchors();
    for (const name of script.dataset.modules?.split(" ") ?? []) {
      const link = Object.assign(document.createElement("link"), { rel: "modulepreload" });
      link.href = new URL(name, script.src).href;
      document.head.append(link);
    }
    Promise.all([import(new URL("main.js", script.src).href), parsed]).then(
      ([main]) => main.start(manifest, early),
      () => {
        early?.worker.terminate();
        freeze("ses scripts n’ont pas pu être chargés. Essayez de recharger la page.");
      },
    );
  }
}
