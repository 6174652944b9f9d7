import { one } from "../runtime/dom.js";
import { defineControl, onFieldEdit } from "../runtime/figure/controls.js";
import { spellShown } from "../runtime/touch/shown-number.js";

/**
 * @param {HTMLElement} control
 * @param {import("../runtime/figure/controls.js").Input} input
 * @param {() => void} [onShown]
 * @returns {import("../runtime/figure/controls.js").View}
 */
export function slider(control, { get, set }, onShown) {
  /** @type {HTMLInputElement} */
  const range = one(control, "input");
  const format = JSON.parse(range.dataset.format ?? "null");
  onFieldEdit(control, () => set(range.value));

  /** @param {string} value may lie between the steps, which the thumb cannot */
  function show(value) {
    range.value = value;
    const inRange =
      value && Number(range.min) <= Number(value) && Number(value) <= Number(range.max);
    const shown = inRange ? value : range.value;
    // A value between the steps came in a link, and rounding it would show one that is not in use.
    if (format)
      range.ariaValueText = spellShown(shown, format, Number(shown) !== range.valueAsNumber);
    one(control, ".value").textContent = format ? range.ariaValueText : shown;
    onShown?.();
  }

  return {
    show,
    limit([min, max]) {
      Object.assign(range, { min, max });
      // The input keeps a value past the end, which comes back if the range widens again.
      show(String(get()));
    },
  };
}

defineControl("slider", slider);
