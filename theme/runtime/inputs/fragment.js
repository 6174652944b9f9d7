// The URL's fragment: #page=bytes&at=heading&present=3&FIGURE.control=value.
// A bare #heading is an anchor.

export const LONGEST_FRAGMENT = 100_000;

/**
 * @typedef {[figure: string, control: string, value: string]} Setting
 * @typedef {object} Fragment
 * @property {string} [page]
 * @property {string} [at]
 * @property {number} [present] the number of a slide
 * @property {Setting[]} settings
 * @property {boolean} [isAnchor] it is a bare #heading
 * @property {string[]} [broken] the parts that could not be read
 * @property {number} [tooLong] its length, if that is past the limit. It then keeps its place alone
 */

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return undefined;
  }
}

/** @param {string} text */
function encode(text) {
  // A lone surrogate has no UTF-8.
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\ufffd"));
}

/**
 * @param {string} hash
 * @returns {Fragment}
 */
export function parseFragment(hash) {
  const text = hash.replace(/^#/, "");
  if (!text.includes("=")) return { at: decode(text) || undefined, settings: [], isAnchor: true };
  /** @type {Fragment} */
  const fragment = { settings: [] };
  for (const part of text.slice(0, LONGEST_FRAGMENT).split("&").filter(Boolean)) {
    const [key, value] =
      part
        .match(/^([^=]*)=(.*)$/s)
        ?.slice(1)
        .map(decode) ?? [];
    const [, figure, control] = key?.match(/^([^.]+)\.(.+)$/s) ?? [];
    if (value !== undefined && (key === "page" || key === "at")) fragment[key] = value;
    else if (key === "present" && /^\d+$/.test(value ?? "")) fragment.present = Number(value);
    else if (value !== undefined && figure) fragment.settings.push([figure, control, value]);
    else fragment.broken = [...(fragment.broken ?? []).slice(0, 9), part];
  }
  if (text.length <= LONGEST_FRAGMENT) return fragment;
  return { page: fragment.page, at: fragment.at, settings: [], tooLong: text.length };
}

/** @param {Fragment} fragment */
export function formatFragment({ page, at, present, settings }) {
  const parts = settings.map(([figure, control, value]) =>
    [`${encode(figure)}.${encode(control)}`, encode(value)].join("="),
  );
  if (present) parts.unshift(`present=${present}`);
  if (at) parts.unshift(`at=${encode(at)}`);
  if (page) parts.unshift(`page=${encode(page)}`);
  // A chat program takes a last stop or bracket for the sentence's, and leaves it out of the link.
  return parts
    .join("&")
    .replace(/[!'()*]|[-._~]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}
