/** @type {Record<string, string>} The site's table of words, which the page carries. */
const words = {};

/** @param {Record<string, string>} table */
export const speak = (table) => void Object.assign(words, table);

/** @param {string} key @param {Record<string, unknown>} [blanks] what to put for each {name} */
export const say = (key, blanks = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));

/** A download's size, as the site's language writes it. @param {number} bytes */
export function inUnits(bytes) {
  const [unit, count] = bytes < 1e6 ? ["kilobyte", Math.ceil(bytes / 1e3)] : ["megabyte", bytes / 1e6];
  const options = /** @type {const} */ ({ style: "unit", unit, maximumFractionDigits: 1 });
  return count.toLocaleString(document.documentElement.lang || undefined, options);
}
