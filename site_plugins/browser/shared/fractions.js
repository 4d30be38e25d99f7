// Exact arithmetic, so that -0,3/0,1 is −3.

/** @typedef {{top: bigint, bottom: bigint}} Fraction In lowest terms, with a positive bottom. */

const MOST_DIGITS = 2000;

/** @param {bigint} a */
export const magnitude = (a) => a < 0n ? -a : a;

/** Throws a RangeError for a bottom of zero. @param {bigint} top @returns {Fraction} */
export function fraction(top, bottom = 1n) {
  if (!bottom) throw new RangeError();
  let [common, rest] = [magnitude(top), magnitude(bottom)];
  while (rest) [common, rest] = [rest, common % rest];
  if (bottom < 0n) common = -common;
  return { top: top / common, bottom: bottom / common };
}

/** As Python writes one: -21/200. @param {string} text */
export function fromRatio(text) {
  const [top, bottom] = text.split("/").map(BigInt);
  return fraction(top, bottom);
}

/** @param {Fraction} a */
export const negate = ({ top, bottom }) => fraction(-top, bottom);

/** BigInt's own division goes towards zero. @param {Fraction} a */
export const floor = ({ top, bottom }) => fraction(top / bottom - (top % bottom < 0n ? 1n : 0n));

/** @typedef {(a: Fraction, b: Fraction) => Fraction} Operation */
/** @type {Operation} */
export const add = (a, b) => fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
/** @type {Operation} */
export const subtract = (a, b) => add(a, negate(b));
/** @type {Operation} */
export const multiply = (a, b) => fraction(a.top * b.top, a.bottom * b.bottom);
/** @type {Operation} */
export const divide = (a, b) => fraction(a.top * b.bottom, a.bottom * b.top);

/** Throws a RangeError if the power is not whole, or the result huge. @param {Fraction} a @param {number} power */
export function raise({ top, bottom }, power) {
  const digits = String(magnitude(top) > bottom ? magnitude(top) : bottom).length - 0.5;
  if (digits * Math.abs(power) > MOST_DIGITS) throw new RangeError();
  const times = BigInt(Math.abs(power));
  return power < 0 ? fraction(bottom ** times, top ** times) : fraction(top ** times, bottom ** times);
}

/** @param {Fraction} a @param {Fraction} b @param {Fraction} margin */
export function areWithin(a, b, margin) {
  const gap = subtract(a, b);
  return magnitude(gap.top) * margin.bottom <= margin.top * gap.bottom;
}

/** @param {Fraction} a */
export function toNumber({ top, bottom }) {
  const guard = 200 + String(bottom).length;
  return Number(`${top * 10n ** BigInt(guard) / bottom}e-${guard}`);
}

/** All its decimals if they end, else as a ratio. @param {Fraction} a */
export function inFull({ top, bottom }) {
  for (let decimals = 0; decimals <= 30; decimals++) {
    const scaled = magnitude(top) * 10n ** BigInt(decimals);
    if (scaled % bottom) continue;
    const digits = String(scaled / bottom).padStart(decimals + 1, "0"), point = digits.length - decimals;
    const whole = digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, "\u202f");
    return `${top < 0n ? "-" : ""}${whole}${decimals ? "." : ""}${digits.slice(point)}`;
  }
  return `${top}/${bottom}`;
}
