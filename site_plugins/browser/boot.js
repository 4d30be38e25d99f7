// A classic script, because a page opened from the disk may not load modules, and must say so.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const root = document.documentElement;
  const release = `${script.src} ${script.dataset.manifest}`;
  const page = /** @type {{lessonRelease?: string}} */ (globalThis);

  /** @param {string} reason */
  const freeze = (reason) => {
    root.classList.add("lesson-frozen");
    for (const figure of document.querySelectorAll("lesson-figure .lesson-readouts")) {
      figure.after(Object.assign(document.createElement("p"), { className: "lesson-fixed", textContent: reason }));
    }
  };

  if (location.protocol === "file:") {
    freeze(
      "Cette figure reste fixe, car la page est ouverte depuis un fichier. Consultez-la en ligne pour la manipuler.",
    );
  } else if (page.lessonRelease && page.lessonRelease !== release) {
    location.reload(); // Instant navigation has brought a page from a newer deployment than our Python.
  } else {
    page.lessonRelease = release;
    for (const name of script.dataset.modules?.split(" ") ?? []) {
      const link = Object.assign(document.createElement("link"), { rel: "modulepreload" });
      link.href = new URL(name, script.src).href;
      document.head.append(link);
    }
    import(new URL("main.js", script.src).href).then(
      (main) => main.start(JSON.parse(script.dataset.manifest ?? "")),
      () => freeze("Cette figure reste fixe, car ses scripts n’ont pas pu être chargés. Essayez de recharger la page."),
    );
  }
}
