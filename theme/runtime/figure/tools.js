// A figure's own buttons: presets, Reset, downloads, Stop and Retry.
import { say } from "../config.js";
import { aimedAt, all, FIGURE, one, pageOf } from "../dom.js";
import { download, showDownloads } from "./downloads.js";

/** @typedef {import("./live-figure.js").LiveFigure} LiveFigure */

/** @type {Element | null} */
let inHand = null;
for (const type of ["pointerdown", "keydown", "click", "input", "drop"])
  addEventListener(type, (event) => (inHand = aimedAt(event, FIGURE)), { capture: true });

/** @param {LiveFigure} figure */
export function wireTools(figure) {
  const { store, spec, undo } = figure;
  /** @type {Set<string>} the inputs that were last set in this figure */
  const setHere = new Set();
  figure.onChange((names) => {
    for (const name of names) setHere[inHand === figure ? "add" : "delete"](name);
  });

  /**
   * @param {import("../inputs/store.js").Values} values
   * @param {HTMLElement} button
   * @param {string} text
   */
  function replace(values, button, text) {
    figure.set(values, { source: "preset", origin: undo });
    undo.show(button, text);
  }

  /** @param {string} name a shared input is the first figure's that shows it */
  function mayReset(name) {
    /** @type {LiveFigure[]} */
    const figures = all(pageOf(figure), FIGURE);
    const owner = figures.find(
      ({ spec }) => spec.shared.includes(name) && !spec.hidden?.includes(name),
    );
    return !spec.shared.includes(name) || setHere.has(name) || owner === figure;
  }

  /** @param {HTMLElement} button */
  function reset(button) {
    const opening = (/** @type {string} */ name) => store.opening(figure.nameOf(name));
    const changed = Object.keys(spec.inputs).filter((one) => figure.inputs[one] !== opening(one));
    const own = changed.filter(mayReset);
    const text = say(own.length < changed.length ? "set_elsewhere" : "was_reset");
    if (own.length)
      replace(Object.fromEntries(own.map((one) => [one, opening(one)])), button, text);
    else if (changed.length) figure.notice.show(button, text, { fleeting: true });
  }

  figure.addEventListener("click", (event) => {
    const button = aimedAt(event, "button:not(.figure-output *)");
    if (!button) return;
    const { preset, download: file, action } = button.dataset;
    if (preset) replace(JSON.parse(preset), button, say("preset_applied"));
    else if (file) download(figure, button, file);
    else if (action === "reset") reset(button);
    else if (action === "retry") figure.dispatchEvent(new Event("retry", { bubbles: true }));
    else if (action === "stop") figure.stop();
  });
  figure.onDrawn((drawing) =>
    showDownloads(one(figure, ".figure-downloads"), drawing?.downloads ?? []),
  );
}
