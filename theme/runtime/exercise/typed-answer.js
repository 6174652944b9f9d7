// Whether what a reader typed into a quiz is one of its answers. No DOM in here.
import { readNumber } from "../numbers.js";

const asText = (/** @type {string} */ typed) =>
  typed.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/**
 * @param {string} typed
 * @param {(string | number)[]} accepted
 * @param {number} tolerance
 * @param {Parameters<typeof readNumber>[1]} how
 * @returns {boolean | undefined} a fraction, or a number with its unit, may well be right, so it
 *   is not called wrong
 */
export function isAccepted(typed, accepted, tolerance, how) {
  const limit = tolerance * (1 + 1e-9); // In binary, 1.1 − 1 is a little over 0.1.
  const number = readNumber(typed, how);
  if (!number && accepted.every((answer) => typeof answer !== "string")) return undefined;
  return accepted.some((answer) =>
    typeof answer === "string"
      ? asText(answer) === asText(typed)
      : Math.abs(Number(number) - answer) <= limit,
  );
}
