// A stepper whose value also lists what the reader changed on the way. The format, and the state
// that follows from it: site_builder/live/_simulation.py.
import { say } from "../runtime/config.js";
import { one } from "../runtime/dom.js";
import { defineControl } from "../runtime/figure/controls.js";
import { stepper } from "./stepper.js";

/** @typedef {[at: number, name: string, value: string]} Change */

/**
 * @param {unknown} value Python refuses one that is damaged
 * @returns {[number, Change[]]}
 */
function read(value) {
  const [step, listed] = String(value).split(/ (.*)/s);
  try {
    return [Number(step) || 0, JSON.parse(listed).filter(Array.isArray)];
  } catch {
    return [Number(step) || 0, []];
  }
}

/** @type {(step: number, changes: Change[]) => string} */
const spell = (step, changes) =>
  changes.length ? `${step} ${JSON.stringify(changes)}` : `${step}`;

defineControl("simulation", (control, input) => {
  const { figure, name } = input;
  const { store } = figure;
  const restart = one(control, "[data-reads]");
  /** @type {[string[], string[]]} */
  const [startedBy, steeredBy] = JSON.parse(restart.dataset.reads ?? "");
  const keyOf = (/** @type {string} */ name) => store.keyOf(figure.nameOf(name));

  /** @param {number} step the other controls go to where they stood then */
  function moveTo(step) {
    const [, changes] = read(input.get());
    const then = changes.filter(([at, one]) => at <= step && steeredBy.includes(one));
    const inputs = Object.fromEntries(then.map((change) => change.slice(1)));
    figure.set({ ...inputs, [name]: spell(step, changes) });
  }

  // In the same change as its cause, so that no picture and no Undo has one without the other.
  store.addRule((wanted) => {
    const isChanged = (/** @type {string} */ one) =>
      (wanted[keyOf(one)] ?? figure.inputs[one]) !== figure.inputs[one];
    if (keyOf(name) in wanted) return {};
    if (startedBy.some(isChanged)) return { [keyOf(name)]: "0" };
    if (!steeredBy.some(isChanged)) return {};
    const [step, changes] = read(input.get());
    const past = changes.filter(([at]) => at < step);
    for (const one of step ? steeredBy : []) {
      const now = String(wanted[keyOf(one)] ?? figure.inputs[one]);
      const latest = past.findLast((change) => change[1] === one);
      const before = String(latest?.[2] ?? figure.inputs[one]);
      if (now === before) continue;
      if (!latest) past.unshift([0, one, before]);
      past.push([step, one, now]);
    }
    return { [keyOf(name)]: spell(step, past) };
  });
  restart.addEventListener("click", () => {
    figure.set({ [name]: "0" }, { source: "preset", origin: figure.undo });
    figure.undo.show(restart, say("was_reset"));
  });

  return stepper(control, input, { stepOf: (value) => read(value)[0], moveTo });
});
