// The parts of a figure's output that light up together, and the keys that move among parts.
import { aimedAt, all } from "../dom.js";

const PART = "[data-key], [data-set]";
/** @type {Record<string, number>} */
const MOVES = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/** @param {HTMLElement | null} part */
const keyOf = (part) => part?.dataset.key?.match(/\S+/)?.[0];

/**
 * A group of many parts is one stop for Tab; the arrow keys move within it.
 * @param {KeyboardEvent} event
 */
function moveInGroup(event) {
  const group = aimedAt(event, "[data-parts]");
  if (!group || !(event.key in MOVES) || event.altKey || event.metaKey) return;
  const parts = all(group, PART);
  const mirrored = /Left|Right/.test(event.key) && getComputedStyle(group).direction === "rtl";
  const from = parts.indexOf(/** @type {HTMLElement} */ (event.target));
  const to = from + MOVES[event.key] * (mirrored ? -1 : 1);
  const part = parts[Math.max(0, Math.min(parts.length - 1, to))];
  if (!part) return;
  event.preventDefault();
  if (!part.hasAttribute("tabindex")) part.tabIndex = -1;
  part.focus();
}

/** @param {import("./live-figure.js").LiveFigure} figure */
export function wireHighlights(figure) {
  const { output } = figure;
  /** @type {HTMLElement | null} */
  let pointed = null;
  /** @type {{part: HTMLElement | null, key?: string}} */
  let lit = { part: null };

  /** @param {HTMLElement | null} part */
  function lightUp(part) {
    lit = { part, key: keyOf(part) };
    for (const one of all(output, "[data-lit]")) one.removeAttribute("data-lit");
    for (const one of lit.key ? all(output, `[data-key~="${CSS.escape(lit.key)}"]`) : [])
      one.toggleAttribute("data-lit", true);
  }

  // A new picture comes unlit, and a simulation brings thirty a second.
  figure.onDrawn(() => {
    if (lit.part?.isConnected && keyOf(lit.part) === lit.key) lightUp(lit.part);
  });
  output.addEventListener("pointerover", (event) => {
    pointed = aimedAt(event, "[data-key]");
    lightUp(pointed);
  });
  // A finger leaves as it lifts; what it touched stays lit.
  output.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "touch") return;
    pointed = null;
    lightUp(null);
  });
  output.addEventListener("focusin", (event) => {
    // Pressing a part that takes no focus gives the focus to what holds it.
    const holdsPointed = event.target instanceof Node && event.target.contains(pointed);
    lightUp(holdsPointed ? pointed : aimedAt(event, "[data-key]"));
  });
  output.addEventListener("focusout", () => lightUp(null));
  output.addEventListener("keydown", moveInGroup);
}
