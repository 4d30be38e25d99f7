import { LessonCell } from "./cell.js";
import { LessonFigure } from "./figure.js";
import { followHash, watchLinks } from "./links.js";
import { Python } from "./python.js";
import { LessonQuestion } from "./question.js";

/**
 * Called for each page shown, so several times under instant navigation; the workers carry over.
 * @param {import("./python.js").Manifest} manifest
 * @param {import("./python.js").HeadStart} [headStart]
 */
export function start(manifest, headStart) {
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
