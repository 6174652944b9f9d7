// A number in a sentence: scrubbed sideways, stepped by the arrow keys, or typed.
import { say } from "../../runtime/config.js";
import { languageOf } from "../../runtime/dom.js";
import { snap } from "../../runtime/touch/places.js";
import { follow } from "../../runtime/touch/pointer.js";
import { defineInline } from "../../runtime/touch/sentence.js";
import { readTyped, spellShown } from "../../runtime/touch/shown-number.js";

// The whole range is a thumb's sweep, but a step is never wider than a finger.
const SWEEP_PX = 240;
const STEP_PX = { most: 20, unbounded: 6 };
/** @type {Record<string, number>} */
const STEPS = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
};

defineInline("number", (/** @type {HTMLInputElement} */ field, { get, set, move }) => {
  const { limits, format } = JSON.parse(field.dataset.number ?? "");
  const steps = (limits.max - limits.min) / limits.step;
  const pixelsPerStep = steps > 1e12 ? STEP_PX.unbounded : Math.min(STEP_PX.most, SWEEP_PX / steps);
  const number = () => Number(get()) || 0;
  const sentence = field.parentElement?.parentElement?.textContent ?? "";
  const typed = () => readTyped(field.value, format, sentence, languageOf(field));
  /** While it is, the caret has Left and Right, and the text is not rewritten. */
  let isTyping = false;
  let beforeTyping = get();

  /** @param {string} value */
  function show(value) {
    // A value between the steps was typed, and rounding it would show one that is not in use.
    const shown = spellShown(value, format, snap(Number(value), limits) !== Number(value));
    const isGood = value.trim() && limits.min <= Number(value) && Number(value) <= limits.max;
    const [min, max] = [limits.min, limits.max].map((end) => spellShown(String(end), format));
    // In the sentence's own units, which Python's refusal knows nothing of.
    field.setCustomValidity(
      isGood ? "" : say("number_range", { label: field.ariaLabel ?? "", min, max }),
    );
    field.ariaInvalid = isGood ? null : "true";
    if (isGood && !isTyping) beforeTyping = value;
    if (!isTyping || typed() !== value) field.value = shown;
    field.ariaValueNow = String(number());
    field.ariaValueText = shown;
    field.style.setProperty("--length", String(field.value.length));
  }

  function stopTyping() {
    isTyping = false;
    show(get());
  }

  field.addEventListener("pointerdown", (down) => {
    if (down.button || isTyping) return;
    const start = number();
    /** @param {number[][]} pixels */
    const onMove = (pixels) => {
      const far = pixels[pixels.length - 1][0] - down.clientX;
      move(String(snap(start + (far / pixelsPerStep) * limits.step, limits)));
    };
    // A finger's focus would bring up the keyboard.
    if (down.pointerType === "mouse") field.focus({ preventScroll: true });
    follow(field, down, onMove, (how) => {
      set(get());
      if (how !== "tap") return;
      isTyping = true;
      field.focus();
      field.select();
    });
  });
  field.addEventListener("input", () => {
    isTyping = true;
    set(typed());
  });
  field.addEventListener("keydown", (event) => {
    const ends = { Home: limits.min, End: limits.max }[event.key];
    const belongsToCaret = isTyping && /Left|Right|Home|End/.test(event.key);
    if (event.key === "Escape") set(beforeTyping);
    if (event.key === "Enter" || event.key === "Escape") stopTyping();
    if (belongsToCaret || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!(event.key in STEPS) && (ends === undefined || steps > 1e12)) return;
    event.preventDefault();
    const far = STEPS[event.key] * (event.shiftKey ? 10 : 1) * limits.step;
    set(String(snap(ends ?? number() + far, limits)));
    stopTyping();
    field.select(); // So that a digit replaces it.
  });
  field.addEventListener("blur", stopTyping);
  return show;
});
