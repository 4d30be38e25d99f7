import { LessonCell } from "./cell/cell.js";
import { LessonFigure } from "./figure/figure.js";
import { followHash, watchLinks } from "./figure/links.js";
import { Python } from "./shared/python.js";
import { LessonQuestion } from "./question/question.js";
import { speak } from "./shared/words.js";

/**
 * Called for each page shown, so several times under instant navigation; the workers carry over.
 * @param {import("./shared/python.js").Manifest} manifest
 * @param {Record<string, string>} words
 * @param {import("./shared/python.js").HeadStart} [headStart]
 */
export function start(manifest, words, headStart) {
  speak(words);
  if (!customElements.get("lesson-figure")) {
    LessonFigure.python = new Python(manifest, { library: "library", patience: 8000, headStart });
    LessonCell.python = new Python(manifest, { library: "fullLibrary" });
    customElements.define("lesson-figure", LessonFigure);
    customElements.define("lesson-question", LessonQuestion);
    customElements.define("lesson-cell", LessonCell);
    watchLinks();
  }
  followHash();
}
