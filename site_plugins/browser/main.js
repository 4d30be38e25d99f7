import { LessonCell } from "./cell/cell.js";
import { Editor, watchTabKey } from "./cell/editor.js";
import { Pythons } from "./cell/pythons.js";
import { followAddress, returnToScroll, watchAddress } from "./figure/address.js";
import { LessonFigure } from "./figure/figure.js";
import { LessonQuestion } from "./question/question.js";
import { Python } from "./shared/python.js";
import { speak } from "./shared/words.js";
import { LessonWork } from "./work/notice.js";
import { watchPrinting } from "./work/printing.js";
import { LessonProgress } from "./work/progress.js";

/** What boot.js leaves for us, and what we leave for the next page that instant navigation brings.
 * @typedef {object} Boot
 * @property {string} release
 * @property {import("./shared/python.js").Manifest} manifest
 * @property {Record<string, string>} words
 * @property {string} worker its address
 * @property {string} [obstacle] why Python cannot start
 * @property {import("./shared/python.js").HeadStart} [headStart]
 * @property {(event: PopStateEvent) => void} [onPopState]
 * @property {() => void} [onPage]
 */

/** @param {Boot} boot @returns {() => void} what to do for each page shown; the workers carry over */
function start(boot) {
  const { manifest, words, worker: script, obstacle, headStart } = boot;
  const onDisk = location.protocol === "file:";
  speak(words);
  const python = LessonFigure.python = new Python(manifest, { script, obstacle, patience: 8000, headStart });
  LessonCell.pythons = new Pythons(() => new Python(manifest, { script, obstacle, forCells: true }));
  Editor.script = new URL(manifest.editor ?? "", script).href;
  const retry = () => python.failed && python.retry();
  addEventListener("online", retry);
  watchTabKey();
  watchPrinting();
  customElements.define("lesson-question", LessonQuestion);
  customElements.define("lesson-cell", LessonCell);
  customElements.define("lesson-progress", LessonProgress);
  customElements.define("lesson-work", LessonWork);
  if (onDisk) return () => {};
  customElements.define("lesson-figure", LessonFigure);
  watchAddress();
  return () => {
    const { pathname } = location;
    boot.onPopState = (event) => returnToScroll(event, pathname);
    retry();
    followAddress();
  };
}

const { lesson } = /** @type {{lesson?: Boot}} */ (globalThis);
if (lesson) (lesson.onPage ??= start(lesson))();
