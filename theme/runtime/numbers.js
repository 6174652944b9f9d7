// A number as a reader types it, in a quiz or in a sentence. No DOM in here.

const DIGIT = /\p{Nd}/u;
const SIGNS = { "−": "-", "٫": ".", "٬": " ", "’": " ", "'": " ", "٪": "%" };
const GROUPED = /^([-+]?[1-9]\d{0,2}([,. ])(?:\d{2,3}\2)*\d{3})((?!\2)[.,]\d*)?$/;

/** @param {string} digit Unicode has each script's ten in a row, from its zero */
function valueOfDigit(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(point - before - 1))) before++;
  return before % 10;
}

/** @param {string} language */
export const decimalMarkOf = (language) =>
  (0.5).toLocaleString(language || "en").includes(",") ? "," : ".";

/**
 * @param {string} typed
 * @param {object} how
 * @param {string} [how.decimalMark] it settles the one doubt, which is over 1,500 and 1.500
 * @param {string} [how.shown] the text around the number. A currency sign in it may be typed too
 * @returns {string | undefined} as Python and JavaScript spell it
 */
export function readNumber(typed, { decimalMark = ".", shown = "" }) {
  const text = typed
    .replace(/\p{Sc}/u, (sign) => (shown.includes(sign) ? "" : sign))
    .replace(/[²³¹⁰-⁹]/g, "^") // Or 10³ would be read as 103.
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, (digit) => `${valueOfDigit(digit)}`)
    .replace(/./g, (sign) => Reflect.get(SIGNS, sign) ?? sign)
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .replace(/^ ?([-+]?) ?| $/g, "$1");
  const [, whole, mark, fraction = ""] = text.match(GROUPED) ?? [];
  const isDecimal = mark === decimalMark && !fraction && whole.split(mark).length === 2;
  const plain = (whole && !isDecimal ? whole.replaceAll(mark, "") + fraction : text).replace(
    ",",
    ".",
  );
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? plain : undefined;
}
