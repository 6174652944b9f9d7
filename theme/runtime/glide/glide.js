// Makes what has a key from `moves` travel from its place in one picture to its place in the next.
// The output is the new picture from the start. What leaves is shown by a copy of the old one.
import { all } from "../dom.js";
import { boxOf, placeOn, placesIn, wayBetween } from "./places.js";
import { tweensOf } from "./shapes.js";

/** @typedef {import("./places.js").Placed} Placed @typedef {import("./places.js").Box} Box */

const MOST_KEYED = 2500;
const EASING = "cubic-bezier(.45, 0, .2, 1)";

/** @type {WeakMap<HTMLElement, () => void>} each stops its output's glide where it has got to */
const stops = new WeakMap();

/**
 * @param {Placed[]} places
 * @returns {(other: Placed) => Placed | undefined} the first that shares a key with it
 */
function kinAmong(places) {
  const byKey = new Map(places.toReversed().flatMap((one) => one.keys.map((key) => [key, one])));
  return ({ keys }) => byKey.get(keys.find((key) => byKey.has(key)) ?? " ");
}

/**
 * @param {HTMLElement} output
 * @param {HTMLElement} copy of the old picture
 * @param {Placed[]} before with the copy's elements
 */
function play(output, copy, before) {
  output.toggleAttribute("data-gliding", true);
  const old = new Map(before.map((one) => [one.name, one]));
  const now = placesIn(output);
  const tweens = now.flatMap(({ name, element }) => tweensOf(old.get(name)?.element, element));
  for (const tween of tweens) tween(0);
  const corner = output.getBoundingClientRect();
  // What its own attributes move must not be moved a second time.
  if (tweens.length) for (const one of now) one.box = boxOf(one.element, corner);

  /** @param {Placed} one from outside a box that scrolls, it would be cut off on its way */
  function stays(one) {
    const was = old.get(one.name);
    return was && (!one.keys.length || one.shows(was.box) || !was.shows(was.box));
  }
  const staying = new Set(now.filter(stays).map(({ name }) => name));
  /** @param {Placed} one */
  const passes = (one) => !staying.has(one.name) && one.shows(one.box);
  const leaving = before.filter(passes);
  const [originOf, goalOf] = [before, now].map((all) =>
    kinAmong(all.filter((one) => one.shows(one.box))),
  );
  /** @param {Placed} one its parts take over from it at once */
  function splits(one) {
    const goal = goalOf(one);
    return goal && goal.keys.length < one.keys.length && goal.shows(one.box);
  }
  const travellers = leaving.filter((one) => goalOf(one) && !splits(one));
  const ghosts = leaving.map(({ element }) => element);
  if (ghosts.length) {
    for (const ghost of ghosts) ghost.toggleAttribute("data-ghost");
    output.before(copy);
  }

  // All is measured before anything starts, or each start would lay the page out again.
  const setting = getComputedStyle((now[0] ?? { element: output }).element);
  const duration = Number(setting.getPropertyValue("--glide-ms")) || 320;
  /** @type {[Element, Keyframe[] | PropertyIndexedKeyframes, KeyframeAnimationOptions][]} */
  const plans = [];
  /** @type {Map<Element | null | undefined, number[]>} how far from its place each one starts */
  const shifts = new Map();
  /** @type {(element: Element, opacity: number[], start: number, end: number) => void} */
  const fade = (element, opacity, start, end) =>
    plans.push([
      element,
      opacity.map((one, offset) => (one ? { offset } : { offset, opacity: 0 })),
      { delay: start * duration, duration: (end - start) * duration },
    ]);
  /** @type {(element: Element, from: Box, to: Box, beside?: Element) => void} */
  function travel(element, from, to, beside = element) {
    const at = boxOf(element, corner);
    const [dx, dy] = shifts.get(element.parentElement?.closest("[data-move]")) ?? [0, 0];
    shifts.set(element, [from.x - at.x, from.y - at.y]);
    const text = beside.parentElement ?? output;
    const way = wayBetween(
      from,
      to,
      boxOf(text, corner),
      getComputedStyle(text).direction === "rtl",
    );
    const stops = way.map(([x, y, t]) => [x - at.x - dx * (1 - t), y - at.y - dy * (1 - t), t]);
    if (stops.every(([x, y]) => Math.hypot(x, y) < 0.5)) return;
    // A transform does nothing to a stretch of text.
    const isText = getComputedStyle(element).display === "inline";
    const frames = stops.map(([x, y, offset]) => ({
      offset,
      ...(offset % 1 ? { opacity: 0 } : {}),
      ...(isText
        ? { position: "relative", left: `${x}px`, top: `${y}px` }
        : { translate: `${x}px ${y}px` }),
    }));
    plans.push([element, frames, { duration, easing: EASING }]);
    if (isText || from.width === to.width || element.textContent) return;
    const scale = [from, to].map(({ width }) => `${width / at.width} 1`);
    plans.push([element, { scale, transformOrigin: ["0", "0"] }, { duration, easing: EASING }]);
  }

  for (const one of now) {
    const { element, box, keys, shows } = one;
    const was = staying.has(one.name) && old.get(one.name);
    if (was) {
      if (keys.length && (shows(box) || shows(was.box))) travel(element, was.box, box);
    } else if (shows(box)) {
      const origin = originOf(one);
      const start = origin && placeOn(one, origin);
      const comesAlong = start && shows(start);
      if (comesAlong) travel(element, start, box);
      // The parts of a split are there at once. A whole appears as its parts meet.
      if (!origin) fade(element, [0, 1], 0.4, 1);
      else if (staying.has(origin.name)) fade(element, [0, 1], 0, 0.5);
      else if (!comesAlong || keys.length >= origin.keys.length) fade(element, [0, 1], 0.65, 0.9);
    }
  }
  for (const one of leaving) {
    const goal = goalOf(one);
    if (one.keys.length)
      travel(one.element, one.box, goal ? placeOn(one, goal) : one.box, goal?.element);
    const carries = travellers.some(({ element }) => one.element.contains(element));
    if (goal && staying.has(goal.name)) fade(one.element, [1, 0], 0.4, 0.9);
    else if (carries) fade(one.element, [1, 0], 0.8, 1.1);
    else fade(one.element, [1, 0], 0, 0.4);
  }

  const animations = plans.map(([element, frames, timing]) =>
    element.animate(frames, { ...timing, fill: "both" }),
  );
  const clock = output.animate(null, { duration: 1.5 * duration, id: "glide" });
  const pace = output.animate(null, { duration, easing: EASING, fill: "both" });
  let frame = 0;
  function draw() {
    for (const tween of tweens) tween(pace.effect?.getComputedTiming().progress ?? 1);
    if (tweens.length) frame = requestAnimationFrame(draw);
  }
  function stop() {
    cancelAnimationFrame(frame);
    for (const animation of [...animations, clock, pace]) animation.cancel();
    copy.remove();
    output.removeAttribute("data-gliding");
    stops.delete(output);
  }
  draw();
  stops.set(output, stop);
  clock.finished.then(
    () => {
      for (const tween of tweens) tween(1);
      stop();
    },
    () => {},
  );
}

/**
 * @param {HTMLElement} output
 * @param {() => void} change makes it the new picture
 * @param {boolean} isStill it only ends the glide that is under way
 */
export function glide(output, change, isStill) {
  const count = isStill ? 0 : all(output, "[data-move]").length;
  const before = count && count <= MOST_KEYED && placesIn(output);
  stops.get(output)?.();
  if (!before) return change();
  const copy = /** @type {HTMLElement} */ (output.cloneNode(true));
  Object.assign(copy, { className: "figure-ghosts", inert: true });
  for (const [at, element] of all(copy, "[data-move]").entries()) before[at].element = element;
  for (const part of all(copy, "[id], [name]"))
    for (const name of ["id", "name"]) part.removeAttribute(name);
  for (const part of all(copy, "iframe, audio, video")) part.removeAttribute("src");
  change();
  play(output, copy, before);
}
