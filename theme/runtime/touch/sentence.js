// Joins each input that stands in a sentence to the store. Each kind is in theme/controls/inline/.
import { all, one } from "../dom.js";
import { onPosition } from "../inputs/positions.js";

/**
 * @typedef {object} Input what a kind is given
 * @property {() => string} get
 * @property {(value: string) => void} set
 * @property {(value: string) => void} move like `set`, for a value on its way to another
 * @typedef {(field: any, input: Input) => (value: string) => void} Kind it returns how to show a value
 */

/** @type {Map<string, Kind>} */
const kinds = new Map();

/**
 * @param {string} name the `in_sentence` of its class in Python
 * @param {Kind} kind
 */
export function defineInline(name, kind) {
  kinds.set(name, kind);
}

/**
 * A value that has been wide keeps its room while the reader is at work, so that lines stay still.
 * @param {HTMLElement} page
 */
function holdWidths(page) {
  for (const value of all(page, "live-value")) {
    const [box, ...more] = value.getClientRects();
    const isShort = box && !more.length && value.textContent.length < 20;
    if (isShort) value.style.cssText = `display: inline-block; min-width: ${box.width}px`;
  }
}

/**
 * @param {HTMLElement} page
 * @param {import("../inputs/store.js").Store} store
 * @param {import("./pacer.js").Pacer} pacer
 */
export function wireSentences(page, store, pacer) {
  for (const holder of all(page, ".inline-input")) {
    /** @type {HTMLInputElement} */
    const field = one(holder, "[data-input]");
    const name = field.dataset.input ?? "";
    if (!store.has(name)) continue; // A term's definition, shown on another page.
    /** @type {(how: "set" | "move") => (value: string) => void} */
    const writer = (how) => (value) => {
      holdWidths(page);
      pacer[how](name, onPosition(store, name, value));
    };
    const input = { get: () => pacer.get(name), set: writer("set"), move: writer("move") };
    const show = kinds.get(holder.dataset.kind ?? "")?.(field, input);
    let shown = input.get();
    show?.(shown);
    pacer.subscribe(() => {
      if (shown === input.get()) return;
      shown = input.get();
      show?.(shown);
    });
    field.disabled = false;
  }
}
