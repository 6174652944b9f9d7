// Draws the formulas that `tex` leaves in a picture. The builder has drawn those in its own pictures.
import { asTrouble, config } from "../config.js";
import { all, make } from "../dom.js";
import { loadScript, once } from "../payload.js";

const MOST_KEPT = 2000;

/** @type {Map<string, string>} each formula's MathML */
const seen = new Map();
/** @type {typeof import("../../entries/temml.js").draw | undefined} */
let draw;
const fetchTemml = once(async () => {
  draw = /** @type {typeof draw} */ (await loadScript(":temml"));
});

/** @param {HTMLElement} formula */
const nameOf = (formula) => formula.tagName + formula.dataset.tex;

/** @param {ParentNode} parent */
function remember(parent) {
  if (seen.size > MOST_KEPT) seen.clear();
  for (const formula of all(parent, "[data-tex]:has(> math)"))
    seen.set(nameOf(formula), formula.innerHTML);
}

/**
 * @param {HTMLElement} formula
 * @param {string} [problem]
 */
function refuse(formula, problem) {
  const textContent = `${formula.dataset.tex} (${problem})`;
  formula.replaceChildren(make("code", { className: "bad-tex", textContent }));
}

/**
 * @param {ParentNode} parent
 * @returns {HTMLElement[]} those that must wait for Temml
 */
function fill(parent) {
  return all(parent, "[data-tex]:not(:has(> math))").filter((formula) => {
    const known = seen.get(nameOf(formula));
    const { mathml, problem } = known
      ? { mathml: known, problem: "" }
      : (draw?.(formula.dataset.tex ?? "", formula.tagName === "DIV", config.macros) ?? {});
    if (problem) refuse(formula, problem.split(/ at (position|end)/)[0].trim());
    if (mathml) formula.innerHTML = mathml;
    return !mathml && !problem;
  });
}

/**
 * @param {string} html
 * @param {HTMLElement} home where it is about to be shown
 * @returns {HTMLElement} a holder of its nodes
 */
export function typeset(html, home) {
  const picture = make("div", { innerHTML: html });
  if (!html.includes("data-tex")) return picture;
  remember(home);
  if (!fill(picture).length) return picture;
  remember(document);
  if (fill(picture).length)
    fetchTemml().then(
      () => fill(home),
      (error) => {
        for (const formula of fill(home)) refuse(formula, asTrouble(error).message);
      },
    );
  return picture;
}
