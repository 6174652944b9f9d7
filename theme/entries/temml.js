// Temml, for site_builder/maths/temml.py in QuickJS, and for a page that meets a new formula.
import temml from "temml";

/** @param {string} preamble */
function learn(preamble) {
  for (const [name, meaning] of Object.entries(temml.definePreamble(preamble)))
    temml.__defineMacro(name, meaning);
}

const LONG_ARROW = /<mo stretchy="true"([^<>]*>([→←↔↦↪↠⇒⇐⇔⇀⇁])<)/g;
// With Temml's own strut, our font's root sign hangs far below a short letter such as n.
const ROOTS_STRUT = /(?<=<mspace width="0pt" height=")0\.5em(?="><\/mspace><\/mrow><\/msqrt>)/g;
const COLOURS = /(?<=[";])(background-)?color:(#?\w+)(?=[;"][^<>]*>)/g;

/** @type {(colour: string, behind: string, name: string) => string} */
const forDarkPages = (colour, behind, name) =>
  `${colour};color:${behind ? "#000" : `light-dark(${name}, oklch(from ${name} max(l, 0.78) c h))`}`;

/**
 * @param {string} latex
 * @param {boolean} displayMode
 * @param {Record<string, string>} [macros]
 * @returns {{mathml?: string, problem?: string}}
 */
export function draw(latex, displayMode, macros) {
  try {
    const mathml = temml.renderToString(latex, {
      displayMode,
      macros: { ...macros },
      throwOnError: true,
      wrap: "tex",
      maxExpand: 10_000,
    });
    // Temml would leave an empty link. A lesson's own references never reach it.
    if (mathml.includes('class="tml-ref"')) return { problem: "A reference cannot stand here" };
    const marked = mathml.replace(LONG_ARROW, '<mo data-arrow="$2" stretchy="true"$1');
    return { mathml: marked.replace(ROOTS_STRUT, "0.72em").replace(COLOURS, forDarkPages) };
  } catch (error) {
    return { problem: String(Object(error).message) };
  }
}

/**
 * JSON both ways: the binding mishandles strings that were made by joining others.
 * @param {string} request
 */
function convert(request) {
  const [latex, displayMode, macros] = JSON.parse(request);
  return JSON.stringify(draw(latex, displayMode, macros));
}

Object.assign(globalThis, { temml: { learn, convert } });
Object.assign(globalThis.document?.currentScript ?? {}, { offered: draw });
