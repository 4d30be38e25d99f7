import { download, one, reveal, within } from "../shared/dom.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";
import { linkTo } from "./address.js";

// Past this, mail programs and course platforms may cut a link.
const LONGEST_LINK = 2000;

/** @typedef {import("./figure.js").LessonFigure} LessonFigure */

/** Reset, link and downloads. @param {LessonFigure} figure */
export function enableTools(figure) {
  const receipt = one(figure, ".lesson-receipt");
  one(figure, ".lesson-tools").addEventListener("click", async (event) => {
    const { tool, file } = within(event, "button")?.dataset ?? {};
    if (tool === "reset") reset(figure);
    else if (tool === "link") receipt.replaceChildren(...await share(figure));
    else if (file) receipt.replaceChildren(await save(figure, file));
    if (receipt.textContent && tool !== "reset") reveal(receipt);
  });
}

/** @param {LessonFigure} figure */
function reset(figure) {
  figure.show(figure.controls.initial);
}

/** @param {LessonFigure} figure @returns {Promise<(string | Node)[]>} what to tell the reader */
async function share(figure) {
  if (!figure.player?.goal) figure.player?.pause();
  const link = linkTo(figure, figure.controls.needed(figure.state));
  const warning = link.length > LONGEST_LINK ? ` ${say("link_too_long", { length: link.length })}` : "";
  const field = Object.assign(document.createElement("input"), { readOnly: true, value: link });
  field.setAttribute("aria-label", say("link"));
  field.onfocus = () => field.select();
  try {
    await navigator.clipboard.writeText(link);
    return [say("link_copied") + warning, field];
  } catch {
    return [`${warning} ${say("link_to_copy")}`.trim(), field]; // There is no clipboard over plain HTTP.
  }
}

/** @param {LessonFigure} figure @param {string} file @returns {Promise<string>} what to tell the reader */
async function save(figure, file) {
  const { python } = /** @type {typeof import("./figure.js").LessonFigure} */ (figure.constructor);
  const reply = await python.ask(() => ({ ...figure.request, file }));
  if (reply.failed) return explainFailure(reply.failed);
  if (reply.error) return say("file_failed", { error: reply.error.replace(/^\w+: /, "") });
  download(file, reply.text, file.endsWith(".svg") ? "image/svg+xml" : "text/plain");
  return "";
}
