import { create, download, one, reveal, within } from "../shared/dom.js";
import { explainFailure } from "../shared/python.js";
import { say } from "../shared/words.js";
import { linkTo } from "./address.js";
import { asked } from "./widgets.js";

// Past this, mail programs and course platforms may cut a link.
const LONGEST_LINK = 2000;

/** @typedef {import("./figure.js").LessonFigure} LessonFigure */

/** Reset, link, embed code and downloads. @param {LessonFigure} figure */
export function enableTools(figure) {
  const receipt = one(figure, ".lesson-receipt");
  one(figure, ".lesson-tools").addEventListener("click", async (event) => {
    const { tool, file } = within(event, "button")?.dataset ?? {};
    if (tool === "reset") figure.reset();
    else if (tool === "link") receipt.replaceChildren(...await share(figure));
    else if (tool === "embed") receipt.replaceChildren(...await embed(figure));
    else if (file) receipt.replaceChildren(await save(figure, file));
    if (receipt.textContent && tool !== "reset") reveal(receipt);
  });
}

/** @param {LessonFigure} figure @param {string} [page] */
function presentLink(figure, page) {
  if (figure.player?.playing && !figure.player.goal) {
    figure.player.pause();
    figure.update();
  }
  const pins = asked(one(figure, ".lesson-settings"), figure.state);
  return linkTo(figure, figure.controls.needed({ ...figure.state, ...pins }), page);
}

/** @param {LessonFigure} figure */
async function share(figure) {
  const link = presentLink(figure);
  const [told, field] = await copy(link, say("link"), say("link_copied"), say("link_to_copy"));
  return [link.length > LONGEST_LINK ? `${say("link_too_long", { length: link.length })} ${told}` : told, field];
}

/** @param {LessonFigure} figure */
async function embed(figure) {
  const src = presentLink(figure, `${one(document, "lesson-work").dataset.root}${figure.dataset.address}`);
  const frame = create("iframe", {
    src,
    title: one(figure, ".lesson-title").textContent,
    width: "100%",
    height: "680",
    allow: "fullscreen; clipboard-write",
    frameBorder: "0",
  });
  const alone = create("a", { href: src, target: "_blank", text: say("open_alone") });
  return [...await copy(frame.outerHTML, say("embed_code"), say("embed_copied"), say("embed_to_copy")), alone];
}

/** @param {string} text @param {string} label @param {string} done @param {string} toDo
 * @returns {Promise<[string, Node]>} what to tell the reader */
async function copy(text, label, done, toDo) {
  const field = create("input", { readOnly: true, value: text });
  field.setAttribute("aria-label", label);
  field.onfocus = () => field.select();
  try {
    await navigator.clipboard.writeText(text);
    return [done, field];
  } catch {
    return [toDo, field]; // There is no clipboard over plain HTTP.
  }
}

/** @param {LessonFigure} figure @param {string} file @returns {Promise<string>} what to tell the reader */
async function save(figure, file) {
  const reply = await figure.python.ask(() => ({ ...figure.request, file }));
  if (reply.failed) return explainFailure(reply.failed);
  if (reply.error) return say("file_failed", { error: reply.error.replace(/^\w+: /, "") });
  download(file, reply.text, file.endsWith(".svg") ? "image/svg+xml" : "text/plain");
  return "";
}
