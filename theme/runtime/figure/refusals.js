// A refusal stands in its figure's output. Where that is out of sight, it is said by the field too.
import { aimedAt, FIGURE } from "../dom.js";
import { Notice } from "../notice.js";
import { figuresIn } from "./live-figure.js";

/** @typedef {import("./live-figure.js").LiveFigure} LiveFigure */

/** @param {Element} element */
function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  // The keyboard of a phone covers part of the window.
  const { offsetTop = 0, height: room = innerHeight } = visualViewport ?? {};
  return height > 0 && top >= offsetTop && bottom <= offsetTop + room;
}

/**
 * @param {LiveFigure} figure
 * @param {HTMLElement} field
 */
function reads(figure, field) {
  const name = field.dataset.input ?? field.getAttribute("name") ?? "";
  /** @type {LiveFigure | null} */
  const home = field.closest(FIGURE);
  const isShared = !home || home.spec.shared.includes(name);
  return home === figure || (isShared && figure.spec.shared.includes(name));
}

/** @param {HTMLElement} page */
export function wireRefusals(page) {
  const [notice, figures] = [new Notice(), figuresIn(page)];
  /** @type {HTMLElement | null} */
  let used = null;
  for (const type of ["input", "focusin", "pointerdown"])
    page.addEventListener(type, (event) => {
      used = aimedAt(event, "[data-input], .control [name]") ?? used;
    });

  function tell() {
    /** @type {HTMLElement | null} `{inputs}` has no output, so only its field can ever say */
    const wrong = page.querySelector("[data-input]:invalid");
    const field = wrong && !used?.matches(":invalid") && !used?.closest(FIGURE) ? wrong : used;
    const refusals = figures
      .filter((figure) => field && !figure.outdated && reads(figure, field))
      .flatMap(({ output }) => output.querySelector(":scope > .refusal") ?? []);
    if (!field || !refusals.length || refusals.some(isInView)) return notice.hide();
    // A sentence words it in its own units.
    const own = field.dataset.input && Reflect.get(field, "validationMessage");
    notice.show(field.closest(".inline-input") ?? field, own || refusals[0].textContent);
  }
  for (const figure of figures) figure.onDrawn(tell);
}
