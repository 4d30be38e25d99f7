const NUMBER = /^[-−]?(?:0|[1-9]\d{0,8})(?:[.,]\d{1,9})?$/;
/** A file that is read with another separator loses its quotes, and any of these may then start a cell. */
const INNER_FORMULA = /([,;\t\r\n]"*)(?=[=+\-@])/g;

/** A number as the spreadsheet of that language reads one. Anything else stays text, with an apostrophe wherever it
 * would be run as a formula (=…) or made a date (1/2). @param {string} text @param {string} mark */
function forSpreadsheet(text, mark) {
  if (NUMBER.test(text)) return text.replace("−", "-").replace(/[.,]/, mark);
  return (/^(?:$|\p{L})/u.test(text) ? "" : "'") + text.replace(INNER_FORMULA, "$1'");
}

/** With the byte order mark by which Excel knows UTF-8. Where semicolons part the cells, the comma is decimal.
 * @param {string[][]} rows @param {string} separator */
export function csv(rows, separator) {
  /** @param {string} text */
  const cell = (text) => `"${forSpreadsheet(text, separator === ";" ? "," : ".").replace(/"/g, '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("")}`;
}
