// Where the reader is on a page: scrolling, focus, and what a screen reader hears on arrival.
import { config } from "../config.js";
import { all, FIGURE, make } from "../dom.js";

/** @typedef {{block: number, top: number}} Place not in pixels alone: figures change height */

export const announcer = make("div", { className: "visually-hidden", ariaLive: "polite" });

/** @param {HTMLElement} page */
const blocksOf = (page) => [page, ...all(page, ".lesson > :not(.tokenlore-notice)")];

/**
 * @param {HTMLElement} page
 * @returns {Place}
 */
export function placeIn(page) {
  const tops = blocksOf(page).map((block) => block.getBoundingClientRect());
  const block = Math.max(
    0,
    tops.findLastIndex(({ top, height }) => height && top <= 0),
  );
  return { block, top: tops[block].top };
}

/**
 * @param {HTMLElement} page
 * @param {Place} place
 */
export function returnToPlace(page, { block, top }) {
  const now = (blocksOf(page)[block] ?? page).getBoundingClientRect();
  scrollBy({ top: now.top - top, behavior: "instant" });
}

/**
 * What a link leads to: its anchor, or else the first figure that it sets.
 * @param {HTMLElement} page
 * @param {import("../inputs/fragment.js").Fragment} fragment
 */
export function targetIn(page, { at, settings }) {
  const prefix = config.singleFile ? `page=${page.dataset.page}&at=` : "";
  const figure = all(page, FIGURE).find((one) => one.getAttribute("name") === settings[0]?.[0]);
  return (at && document.getElementById(prefix + at)) || figure;
}

/** @param {HTMLElement} target */
export function reveal(target) {
  const named = target.matches(".label-target:has(+ details)") ? target.nextElementSibling : target;
  for (let up = named?.closest("details"); up; up = up.parentElement?.closest("details"))
    up.open = true;
  for (
    let up = target.closest(".tab-panel");
    up;
    up = up.parentElement?.closest(".tab-panel") ?? null
  )
    up.previousElementSibling?.querySelector("input")?.click();
  target.scrollIntoView();
}

/**
 * Tab and a screen reader go on from here, as they do after a page has loaded.
 * @param {HTMLElement} element
 */
export function readFrom(element) {
  const borrowed = !element.hasAttribute("tabindex");
  if (borrowed) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  if (borrowed) element.removeAttribute("tabindex");
}

export function announceTitle() {
  const words = new Text(document.title);
  announcer.replaceChildren(words);
  setTimeout(() => words.remove(), 5000); // Or it would be met again at the page's end.
}
