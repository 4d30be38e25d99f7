// A classic script, because a page opened from the disk may not load modules, and must say so.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const manifest = JSON.parse(script.dataset.manifest ?? "");
  const words = JSON.parse(script.dataset.words ?? "");
  const release = `${script.src} ${script.dataset.manifest}`;
  const page = /** @type {{lessonRelease?: string}} */ (globalThis);
  const parsed = document.readyState === "loading" &&
    new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));

  /** @param {string} cause */
  const freeze = async (cause) => {
    document.documentElement.classList.add("lesson-frozen");
    await parsed;
    const note = { className: "lesson-fixed", textContent: cause };
    for (const readouts of document.querySelectorAll("lesson-figure .lesson-readouts")) {
      readouts.after(Object.assign(document.createElement("p"), note));
    }
  };

  /** Python takes longer than all the rest, so it starts first; python.js takes the worker over.
   * @returns {import("./shared/python.js").HeadStart | undefined} */
  const headStart = () => {
    try {
      const name = JSON.stringify({ manifest, library: "library" });
      const worker = new Worker(new URL("shared/worker.js", script.src), { type: "module", name });
      /** @type {Event[]} */
      const missed = [];
      worker.onmessage = worker.onerror = (/** @type {Event} */ event) => missed.push(event);
      return { worker, missed };
    } catch {
      return undefined; // python.js will try in its turn, and tell the reader.
    }
  };

  if (location.protocol === "file:") {
    freeze(words.fixed_on_disk);
  } else if (page.lessonRelease && page.lessonRelease !== release) {
    location.reload(); // Instant navigation has brought a page from a newer deployment than our Python.
  } else {
    const saveData = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData;
    const early = "figures" in script.dataset && !saveData && !page.lessonRelease ? headStart() : undefined;
    page.lessonRelease = release;
    for (const name of script.dataset.modules?.split(" ") ?? []) {
      const link = Object.assign(document.createElement("link"), { rel: "modulepreload" });
      link.href = new URL(name, script.src).href;
      document.head.append(link);
    }
    Promise.all([import(new URL("main.js", script.src).href), parsed]).then(
      ([main]) => main.start(manifest, words, early),
      () => {
        early?.worker.terminate();
        freeze(words.fixed_without_scripts);
      },
    );
  }
}
