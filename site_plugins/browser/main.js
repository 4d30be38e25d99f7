import { LessonCell } from "./cell/cell.js";
import { Editor, watchTabKey } from "./cell/editor.js";
import { followAddress, returnToScroll, watchAddress } from "./figure/address.js";
import { LessonFigure } from "./figure/figure.js";
import { watchPrinting } from "./paper/printing.js";
import { LessonExercise } from "./question/exercise.js";
import { LessonQuestion } from "./question/question.js";
import { watchMouse } from "./shared/pressing.js";
import { Python } from "./shared/python.js";
import { Pythons } from "./shared/pythons.js";
import { speak } from "./shared/words.js";
import { Course } from "./work/course.js";
import { LessonWork } from "./work/notice.js";
import { LessonProgress } from "./work/progress.js";
import { store } from "./work/store.js";

/** From the scripts' folder, in assets/lesson. */
const TO_ROOT = "../../../";
/** For one view of a figure. With a setup or wheels, the first also runs that setup and imports those wheels. */
const PATIENCE_MS = 8000, SETUP_PATIENCE_MS = 60_000;

/** What boot.js leaves for us, and what we leave for the next page that instant navigation brings.
 * @typedef {object} Boot
 * @property {string} release
 * @property {import("./shared/python.js").Manifest} manifest
 * @property {import("./work/course.js").Outline} outline
 * @property {Record<string, string>} words
 * @property {string} worker its address
 * @property {string} [obstacle] why Python cannot start
 * @property {import("./shared/python.js").HeadStart} [headStart]
 * @property {(event: PopStateEvent) => void} [onPopState]
 * @property {() => void} [onPage]
 */

/** That of the page shown. Instant navigation brings a page's figures to life before it runs the page's scripts. */
const pack = () =>
  JSON.parse(document.querySelector("script[data-pack]")?.getAttribute("data-pack") ?? "null") ?? undefined;

/** @param {Boot} boot @returns {() => void} what to do for each page shown; the workers carry over */
function start(boot) {
  const { manifest, words, worker: script, obstacle } = boot;
  const onDisk = location.protocol === "file:";
  speak(words);
  store.open(new Course(new URL(TO_ROOT, script).href, boot.outline));
  LessonFigure.pythons = new Pythons((home) => {
    const headStart = boot.headStart?.home === home ? boot.headStart : undefined;
    if (headStart) boot.headStart = undefined;
    const own = home ? { home: JSON.parse(home), patience: SETUP_PATIENCE_MS } : { patience: PATIENCE_MS };
    return new Python(manifest, { script, obstacle, headStart, pack, ...own });
  });
  LessonCell.pythons = new Pythons(() => new Python(manifest, { script, obstacle, forCells: true }));
  Editor.script = new URL(manifest.editor ?? "", script).href;
  const retry = () => LessonFigure.pythons.retry();
  addEventListener("online", retry);
  watchTabKey();
  watchMouse();
  watchPrinting();
  customElements.define("lesson-exercise", LessonExercise);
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
