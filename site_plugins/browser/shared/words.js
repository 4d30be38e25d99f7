/** @type {Record<string, string>} The site's table of words, which the page carries. */
const words = {};

/** @param {Record<string, string>} table */
export const speak = (table) => void Object.assign(words, table);

/** @param {string} key @param {Record<string, unknown>} [blanks] what to put for each {name} */
export const say = (key, blanks = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
