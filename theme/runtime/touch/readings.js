// Shows the values of the point nearest to the pointer. Python wrote them: see marks/_mark.py.
import { aimedAt, all, make } from "../dom.js";
import { place } from "../placing.js";
import { distance, pixelOf } from "./space.js";

const REACH_PX = 40;

const ring = make("span", { className: "ring" });
const words = make("span", { className: "words" });
const reading = make("div", { className: "plot-reading", ariaHidden: "true" }, ring, words);
/** @type {Element | undefined} the plot that it is of */
let subject;

/**
 * @param {number[]} distances
 * @returns {number} the index of the least
 */
const nearest = (distances) =>
  distances.reduce((best, one, at) => (one < distances[best] ? at : best), 0);

/**
 * @param {HTMLElement} mark
 * @param {DOMRect} box the plot's
 * @param {number[]} pointer
 */
function readingOf(mark, box, pointer) {
  const column = (/** @type {string} */ name) => mark.dataset[name]?.split("\t") ?? [];
  const lefts = column("across").map((percent) => box.left + (box.width * Number(percent)) / 100);
  const tops = column("up").map((percent) => box.bottom - (box.height * Number(percent)) / 100);
  const grid = column("grid");
  const [across, up] = grid.length
    ? [lefts, tops].map((all, axis) => nearest(all.map((one) => Math.abs(one - pointer[axis]))))
    : Array(2).fill(nearest(lefts.map((left, at) => distance([left, tops[at]], pointer))));
  const pixel = [lefts[across], tops[up]];
  return {
    pixel,
    // A heat map is everywhere, so what lies on it comes first.
    away: grid.length
      ? Math.max(REACH_PX / 3, distance(pixel, pointer) / 4)
      : distance(pixel, pointer),
    title:
      column("names")[across] ??
      [mark.dataset.name, grid[up * lefts.length + across]].filter(Boolean).join(" "),
    values: { x: column("x")[across], y: column("y")[up] },
  };
}

/** @param {Event} event */
export function showReading(event) {
  const plot = aimedAt(event, "svg[data-axes]");
  if (!plot || !(event instanceof PointerEvent) || aimedAt(event, "[data-paint]"))
    return hideReading();
  const box = plot.getBoundingClientRect();
  const found = all(plot, "[data-across]").map((mark) => readingOf(mark, box, pixelOf(event)));
  const best = found[nearest(found.map(({ away }) => away))];
  if (!best || best.away > REACH_PX) return hideReading();
  const lines = Object.entries(best.values).map(([axis, value]) => {
    const label = plot.parentElement?.querySelector(`.axis-label.${axis}`);
    // A name that is a formula comes as its source, and the axis has it drawn.
    const formula = all(plot, "[data-tex]").find((one) => one.dataset.tex === value);
    const [name, shown] = [label, formula].map((one) => [
      ...(one?.cloneNode(true).childNodes ?? []),
    ]);
    return make(
      "span",
      {},
      make("span", {}, ...name),
      make("b", {}, ...(formula ? shown : [value])),
    );
  });
  words.replaceChildren(make("strong", {}, best.title), ...lines);
  const [x, y] = best.pixel;
  ring.style.translate = `${x}px ${y}px`;
  document.body.append(reading);
  subject = plot;
  place(
    words,
    [
      [ring, "top"],
      [ring, "bottom"],
    ],
    { clearOf: "" },
  );
}

function hideReading() {
  reading.remove();
  subject = undefined;
}

/** @param {Event} event another figure of the page may be playing */
function hideIfRedrawn({ target }) {
  if (!subject?.isConnected || (target instanceof Node && target.contains(subject))) hideReading();
}

export function startReadings() {
  addEventListener("pointermove", showReading);
  addEventListener("pointerdown", (event) =>
    event.defaultPrevented ? hideReading() : showReading(event),
  );
  // After any of these it may no longer be true, or in its place.
  for (const type of ["scroll", "keydown", "popstate"])
    addEventListener(type, hideReading, { capture: true });
  addEventListener("drawn", hideIfRedrawn, { capture: true });
}
