// Takes the numbers in an element's attributes from their old values to their new ones. The Web
// Animations API cannot, since most of SVG's geometry is no CSS property.

const GEOMETRY =
  /^([cdr]?[xy][12]?|[rd]|width|height|points|viewBox|transform|style|opacity|stroke-width)$/;
const NUMBER = /(-?\d*\.?\d+(?:e[-+]?\d+)?)/;

/** @typedef {(share: number) => void} Tween */

/**
 * @param {string[]} points
 * @param {number} length
 */
const stretched = (points, length) =>
  Array.from({ length }, (_, at) => points[Math.floor((at * points.length) / length)]).join(" ");

/**
 * @param {Attr} attribute it has its new value
 * @param {string} before
 * @returns {Tween[]} none unless the two differ only in their numbers
 */
function tweenOf(attribute, before) {
  const { name, value } = attribute;
  let ends = [before, value];
  // A colour's digits and an arc's flags have nothing in between.
  if (ends.some((end) => (name === "d" ? /a/i : /#|url/).test(end))) return [];
  if (name === "points") {
    const lines = ends.map((end) => end.match(/[^\s,]+[\s,]+[^\s,]+/g) ?? []);
    ends = lines.map((line) => stretched(line, Math.max(lines[0].length, lines[1].length)));
  }
  const [from, to] = ends.map((end) => end.split(NUMBER));
  if (from.length !== to.length || to.some((one, at) => at % 2 === 0 && one !== from[at]))
    return [];
  /** @param {number} share */
  const between = (share) =>
    to.map((one, at) => (at % 2 ? +(+from[at] + (+one - +from[at]) * share).toFixed(4) : one));
  return [(share) => (attribute.value = share < 1 ? between(share).join("") : value)];
}

/** @param {Element} element those with keys of their own are matched by their keys */
const partsOf = (element) =>
  [...element.children].filter((one) => !one.matches("[data-move], [data-still]"));

/**
 * @param {Element | undefined} old
 * @param {Element} fresh
 * @returns {Tween[]} for the element, and for all that is in it
 */
export function tweensOf(old, fresh) {
  if (old?.tagName !== fresh.tagName || old.isEqualNode(fresh)) return [];
  const parts = partsOf(old);
  const own = [...fresh.attributes].flatMap((attribute) => {
    const before = GEOMETRY.test(attribute.name) && old.getAttribute(attribute.name);
    return before && before !== attribute.value ? tweenOf(attribute, before) : [];
  });
  return [...own, ...partsOf(fresh).flatMap((part, at) => tweensOf(parts[at], part))];
}
