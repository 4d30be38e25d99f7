// Comes before the page's content, and main.js after it. It keeps to old syntax, so that it can speak for a browser
// too old to read the rest.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const data = /** @type {Record<string, string>} */ (script.dataset);
  const manifest = JSON.parse(data.manifest), words = JSON.parse(data.words), outline = JSON.parse(data.outline);
  const release = `${script.src} ${data.manifest} ${data.outline}`, worker = new URL("worker.js", script.src).href;
  const page = /** @type {{lesson?: import("./main.js").Boot}} */ (globalThis);
  const classes = document.documentElement.classList;

  /** @param {() => void} action */
  const onceParsed = (action) => {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", action);
    else setTimeout(action, 10000); // Instant navigation does not say when the page's last script has run.
  };

  /** @param {string} cause */
  const freeze = (cause) => {
    classes.add("lesson-frozen");
    document.querySelectorAll("lesson-figure .lesson-readouts").forEach((readouts) => {
      readouts.after(Object.assign(document.createElement("p"), { className: "lesson-fixed", textContent: cause }));
    });
  };

  /** Python takes longer than all the rest, so it starts first; python.js takes the worker over.
   * @param {import("./main.js").Boot} boot */
  const giveHeadStart = (boot) => {
    try {
      const first = JSON.parse(data.frames).map((/** @type {string} */ path) => `../${path}`).concat("main.js");
      const home = JSON.parse(data.first) || undefined,
        library = home && home.wheels.length ? "fullLibrary" : "library";
      const name = JSON.stringify({ manifest, library, pack: JSON.parse(data.pack) || undefined, home, first });
      const early = new Worker(worker, { type: "module", name });
      /** @type {Event[]} */
      const missed = [];
      early.onmessage = early.onerror = (/** @type {Event} */ event) => {
        event.preventDefault();
        missed.push(event);
      };
      boot.headStart = { worker: early, missed, home: home ? data.first : "" };
    } catch (_) {
      // python.js will try in its turn, and tell the reader.
    }
  };

  if (page.lesson && page.lesson.release !== release) {
    location.reload(); // Instant navigation has brought a page from a newer deployment than our Python.
  } else if (!page.lesson) {
    const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
    const onDisk = location.protocol === "file:";
    /** @type {import("./main.js").Boot} */
    const boot = page.lesson = {
      release,
      manifest,
      outline,
      words,
      worker,
      obstacle: onDisk ? "disk" : undefined,
    };
    if ("first" in data && !onDisk && !(connection && connection.saveData)) giveHeadStart(boot);
    // A window's listeners run in the order they were added, and a theme's patch may stop the event.
    addEventListener("popstate", (event) => boot.onPopState && boot.onPopState(event));

    let unreadable = false;
    addEventListener("error", (event) => {
      if (event.error instanceof SyntaxError && /\/main\.js$/.test(event.filename)) unreadable = true;
    });
    onceParsed(() => {
      if (onDisk) freeze(words.fixed_on_disk);
      if (boot.onPage) return;
      if (boot.headStart) boot.headStart.worker.terminate();
      classes.add("lesson-scriptless");
      if (!onDisk) freeze(unreadable ? words.failed_browser : words.fixed_without_scripts);
    });
  }
}
