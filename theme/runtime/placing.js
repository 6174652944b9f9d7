// Where a notice, a preview or a reading goes: beside its subject, in view, and over nothing that
// names or describes a figure.
import { computePosition, offset, shift } from "@floating-ui/core";
import { all } from "./dom.js";

const GAP = 6;
const KEPT_CLEAR = "h1, h2, h3, h4, .figure-title, .caption, .exercise-title, textarea:focus";

/**
 * @typedef {Pick<Element, "getBoundingClientRect">} Subject
 * @typedef {[Subject, import("@floating-ui/core").Placement]} Spot
 */

/**
 * All is measured in the window, which spares each page two thirds of the library's bytes.
 * @type {import("@floating-ui/core").Platform}
 */
const platform = {
  getElementRects: ({ reference, floating }) => ({
    reference: reference.getBoundingClientRect(),
    floating: { x: 0, y: 0, width: floating.offsetWidth, height: floating.offsetHeight },
  }),
  getDimensions: (element) => element.getBoundingClientRect(),
  getClippingRect: () => new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight),
};

/** @type {(one: DOMRect, other: DOMRect) => number} */
const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/**
 * Shifts `box` from where it is laid out, so that it still follows what comes before it.
 * @param {HTMLElement} box
 * @param {Spot[]} spots the first that covers least is taken
 * @param {{clearOf?: string, mayBeOutOfView?: boolean}} [options]
 */
export async function place(box, spots, { clearOf = KEPT_CLEAR, mayBeOutOfView } = {}) {
  const middleware = [offset(GAP), shift({ padding: GAP, crossAxis: !mayBeOutOfView })];
  const clear = [...(clearOf ? all(document, clearOf) : []), spots[0][0]];
  let best = { translate: "", covered: Infinity };
  for (const [subject, placement] of spots) {
    const { x, y } = await computePosition(subject, box, { placement, middleware, platform });
    box.style.translate = "";
    const { left, top } = box.getBoundingClientRect();
    box.style.translate = `${Math.round(x) - left}px ${Math.round(y) - top}px`;
    const own = box.getBoundingClientRect();
    const covered = clear.reduce((sum, one) => sum + overlap(own, one.getBoundingClientRect()), 0);
    if (covered < best.covered) best = { translate: box.style.translate, covered };
    if (!covered) break;
  }
  box.style.translate = best.translate;
}
