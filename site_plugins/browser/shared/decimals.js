/** The number typed with a comma or a point, either minus sign, and spaces between thousands; else NaN.
 * @param {string} text */
export function readDecimal(text) {
  const plain = text.trim().replace(/^[−–-]\s*/, "-").replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "").replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** @param {string} value as an input holds it @param {string} mark the decimal mark to show */
export const shown = (value, mark) => value.replace(".", mark).replace("-", "−");
