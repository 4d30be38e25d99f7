/** A spreadsheet would run =… as a formula, and make a date of 1/2: an apostrophe keeps them text.
 * @param {string} text */
const asText = (text) => /^(?:|0|[1-9]\d{0,8}|\p{L}[^]*)$/u.test(text) ? text : `'${text}`;

/** With the byte order mark by which Excel knows UTF-8. @param {string[][]} rows @param {string} separator */
export function csv(rows, separator) {
  const line = (/** @type {string[]} */ row) => row.map((text) => `"${asText(text).replace(/"/g, '""')}"`);
  return `\ufeff${rows.map((row) => `${line(row).join(separator)}\r\n`).join("")}`;
}
