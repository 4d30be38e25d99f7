import { one, within } from "../shared/dom.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";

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
  field.setAttribute("aria-label", say("link"));
  field.onfocus = () => field.select();
  try {
    await navigator.clipboard.writeText(url.href);
    return [say("link_copied"), field];
  } catch {
    return [say("link_to_copy"), field]; // There is no clipboard over plain HTTP.
  }
}

/** @param {LessonFigure} figure @param {string} file @returns {Promise<string>} what to tell the reader */
async function save(figure, file) {
  const { python } = /** @type {typeof import("./figure.js").LessonFigure} */ (figure.constructor);
  const reply = await python.ask(() => ({ ...figure.request, file }));
  if (reply.failed) return explainFailure(reply.failed);
  if (reply.error) return say("file_failed", { error: reply.error.replace(/^\w+: /, "") });
  const type = file.endsWith(".svg") ? "image/svg+xml" : "text/plain";
  const href = URL.createObjectURL(new Blob([reply.text], { type }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return "";
}
