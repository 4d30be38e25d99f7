import { one, within } from "./dom.js";
import { FAILURES } from "./python.js";

/** @typedef {import("./figure.js").LessonFigure} LessonFigure */

/** Reset, link and downloads. @param {LessonFigure} figure */
export function enableTools(figure) {
  const receipt = one(figure, ".lesson-receipt");
  one(figure, ".lesson-tools").addEventListener("click", async (event) => {
    const { tool, file } = within(event, "button")?.dataset ?? {};
    if (tool === "reset") reset(figure);
    else if (tool === "link") receipt.replaceChildren(...await share(figure));
    else if (file) receipt.replaceChildren(await save(figure, file));
  });
}

/** @param {LessonFigure} figure */
function reset(figure) {
  figure.controls.clearTexts();
  figure.show({});
}

/** @param {LessonFigure} figure @returns {Promise<(string | Node)[]>} what to tell the reader */
async function share(figure) {
  const url = new URL(location.pathname, location.href);
  url.hash = `${figure.dataset.key}?${new URLSearchParams(figure.controls.shareable)}`;
  history.replaceState(history.state, "", url);
  const field = Object.assign(document.createElement("input"), { readOnly: true, value: url.href });
  field.setAttribute("aria-label", "Lien vers ces réglages");
  field.onfocus = () => field.select();
  try {
    await navigator.clipboard.writeText(url.href);
    return ["Lien copié.", field];
  } catch {
    return ["Voici le lien à copier\u00a0:", field]; // There is no clipboard over plain HTTP.
  }
}

/** @param {LessonFigure} figure @param {string} file @returns {Promise<string>} what to tell the reader */
async function save(figure, file) {
  const { python } = /** @type {typeof import("./figure.js").LessonFigure} */ (figure.constructor);
  const reply = await python.ask(() => ({ source: figure.dataset.source, state: figure.controls.state, file }));
  if (reply.failed) return FAILURES[reply.failed];
  if (reply.error) return `Le fichier n’a pas pu être créé. ${reply.error.replace(/^\w+: /, "")}`;
  const type = file.endsWith(".svg") ? "image/svg+xml" : "text/plain";
  const href = URL.createObjectURL(new Blob([reply.text], { type }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return "";
}
