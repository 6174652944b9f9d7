// A number as a sentence shows it, and as a reader types it. No DOM in here.
import { decimalMarkOf, readNumber } from "../numbers.js";

/** @typedef {{digits: number, grouped: boolean, percent: boolean}} Format */

/** @type {(number: number, power: number) => number} without a float's error: 0.07 gives 7 */
const shifted = (number, power) => Number((number * 10 ** power).toPrecision(15));

/**
 * @param {string} value what is no number stays as it is, for the reader to mend
 * @param {Format} format
 * @param {boolean} [inFull] with any digits past the format's
 */
export function spellShown(value, { digits, grouped, percent }, inFull) {
  if (!value.trim() || !Number.isFinite(Number(value))) return value;
  const shown = shifted(Number(value), percent ? 2 : 0).toLocaleString("en", {
    useGrouping: grouped,
    minimumFractionDigits: digits,
    maximumFractionDigits: inFull ? 20 : digits,
    roundingMode: "halfEven",
  });
  return percent ? `${shown}%` : shown;
}

/**
 * @param {string} typed
 * @param {Format} format
 * @param {string} shown the sentence
 * @param {string} language
 * @returns {string} what cannot be read goes on as it is, for Python to refuse
 */
export function readTyped(typed, { grouped, percent }, shown, language) {
  // In any language, what the sentence itself shows must be read back as it was meant.
  const decimalMark = grouped || !typed.includes(",") ? "." : decimalMarkOf(language);
  const number = readNumber(percent ? typed.replace(/[%％٪]\s*$/, "") : typed, {
    decimalMark,
    shown,
  });
  if (!number) return typed;
  return percent ? String(shifted(Number(number), -2)) : number;
}
