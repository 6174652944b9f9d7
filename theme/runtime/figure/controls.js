// Joins a figure's controls to the page's inputs. Each kind is in theme/controls/.
import { all, one } from "../dom.js";

/**
 * @typedef {import("../inputs/store.js").Value} Value
 * @typedef {import("./live-figure.js").LiveFigure} LiveFigure
 *
 * @typedef {object} Input what a control is given
 * @property {LiveFigure} figure
 * @property {string} name
 * @property {() => Value} get
 * @property {(value: Value) => void} set
 *
 * @typedef {object} View what it gives back
 * @property {(value: any) => void} show
 * @property {(range: [number, number]) => void} [limit] takes a range from `View(ranges=)`
 *
 * @typedef {(control: HTMLElement, input: Input) => View} Kind
 */

/** @type {Map<string, Kind>} */
const kinds = new Map();

/**
 * @param {string} name the `widget` of its class in Python
 * @param {Kind} kind
 */
export function defineControl(name, kind) {
  kinds.set(name, kind);
}

/** @param {HTMLInputElement} field */
function wasEdited(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  if (field.checked !== field.defaultChecked) return true;
  // A browser snaps a range to its steps, and drops CR from text, with no help from the reader.
  const untouched = /** @type {HTMLInputElement} */ (field.cloneNode(true));
  untouched.value = field.defaultValue;
  return !["checkbox", "radio"].includes(field.type) && field.value !== untouched.value;
}

/**
 * For a control made of native fields: reports each edit, and one made before this script ran.
 * @param {HTMLElement} control
 * @param {() => void} onEdit
 */
export function onFieldEdit(control, onEdit) {
  control.addEventListener("input", onEdit);
  /** @type {HTMLInputElement[]} */
  const fields = all(control, "[name]");
  if (fields.some(wasEdited)) onEdit();
}

/** @param {LiveFigure} figure */
export function wireControls(figure) {
  /** @type {Map<string, View>} */
  const views = new Map();
  for (const form of all(figure, ".figure-controls"))
    form.addEventListener("submit", (event) => event.preventDefault());
  for (const control of all(figure, ".figure-controls .control")) {
    const kind = [...control.classList].map((name) => kinds.get(name)).find(Boolean);
    if (!kind) continue;
    const name = one(control, "[name]").getAttribute("name") ?? "";
    const get = () => figure.store.get(figure.nameOf(name));
    const view = kind(control, {
      figure,
      name,
      get,
      set: (value) => figure.set({ [name]: value }),
    });
    view.show(get());
    views.set(name, view);
  }
  figure.onChange((names) => {
    for (const name of names) views.get(name)?.show(figure.inputs[name]);
  });
  figure.onDrawn((drawing) => {
    for (const name in drawing?.ranges) views.get(name)?.limit?.(drawing.ranges[name]);
  });
}
