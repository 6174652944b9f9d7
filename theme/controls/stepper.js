// A slider with play, pause and step.
import { say } from "../runtime/config.js";
import { aimedAt, all, one } from "../runtime/dom.js";
import { defineControl } from "../runtime/figure/controls.js";
import { letGo } from "../runtime/figure/hand.js";
import { slider } from "./slider.js";

/**
 * @param {HTMLElement} control
 * @param {import("../runtime/figure/controls.js").Input} input
 * @param {{stepOf: (value: unknown) => number, moveTo: (step: number) => void}} [run] for a value
 *   that is more than its step. The reader steers it as it plays
 * @returns {import("../runtime/figure/controls.js").View}
 */
export function stepper(control, input, run) {
  const { figure, name } = input;
  const { stepOf = Number, moveTo = (/** @type {number} */ step) => input.set(`${step}`) } =
    run ?? {};
  /** @type {HTMLInputElement} */
  const range = one(control, "input");
  const play = one(control, "[data-play]");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let moving = false;
  let due = 0;
  let isRefused = false;
  /** It has paused only because it is out of view. */
  let resumes = false;
  const loops = "loop" in play.dataset;
  const isPlaying = () => "playing" in play.dataset;

  const ends = () => [Number(range.min), Number(range.max)];
  /** @param {number} step */
  const clamped = (step) => Math.max(ends()[0], Math.min(step || 0, ends()[1]));
  const now = () => clamped(stepOf(input.get()));

  /** @param {number} step */
  function stepTo(step) {
    // A run must not go on with an input that is refused, which would then be part of its past.
    if (clamped(step) === now() || (run && isRefused && step > now())) return;
    moving = true;
    letGo();
    moveTo(clamped(step));
    moving = false;
  }

  /** @param {boolean} playing */
  function showPlaying(playing) {
    clearTimeout(timer);
    resumes = false;
    play.toggleAttribute("data-playing", playing);
    play.setAttribute("aria-label", say(playing ? "pause" : "play"));
    watcher[playing ? "observe" : "unobserve"](figure.output);
  }

  function tick() {
    const { state } = figure.status;
    const isStuck = figure.outdated && (state === "failed" || state === "drawn");
    if (!figure.isAwake || isStuck || (run && isRefused)) return showPlaying(false);
    clearTimeout(timer);
    // It waits for each picture, so a slow device skips none.
    const wait = figure.outdated ? 50 : due - performance.now();
    if (wait > 0) {
      timer = setTimeout(tick, wait);
      return;
    }
    const [first, last] = ends();
    const unhurried = Math.min(1100, Math.max(250, 30_000 / (last - first)));
    const pause = 1000 / Number(play.dataset.fps) || unhurried;
    // A timer's lateness is made up for, and a slow picture's is not.
    due = performance.now() + pause + (wait > -pause / 2 ? wait : 0);
    stepTo(now() < last ? now() + 1 : first);
    if (now() === last && !loops) showPlaying(false);
    else timer = setTimeout(tick, due - performance.now());
  }

  function start() {
    showPlaying(true);
    due = 0;
    tick();
  }

  let wasInView = false;
  const watcher = new IntersectionObserver((entries) => {
    const leaves = wasInView;
    wasInView = entries[entries.length - 1].isIntersecting;
    if (wasInView && resumes) start();
    if (wasInView || !leaves || !isPlaying()) return;
    showPlaying(false);
    resumes = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (resumes) watcher.observe(figure.output);
  });

  play.addEventListener("click", () => (isPlaying() ? showPlaying(false) : start()));
  figure.onDrawn((drawing) => {
    isRefused = !drawing;
    queueMicrotask(() => isPlaying() && tick());
  });
  control.addEventListener("input", () => showPlaying(false));
  control.addEventListener("click", (event) => {
    const button = aimedAt(event, "[data-step]");
    if (!button) return;
    showPlaying(false);
    stepTo(now() + Number(button.dataset.step));
  });
  figure.onChange((names, { source }) => {
    const goesOn = run ? source === "reader" : loops && !names.includes(name);
    if (!moving && !goesOn) showPlaying(false);
  });

  const position = () => String(stepOf(input.get()));
  const view = slider(
    control,
    { ...input, get: position, set: (step) => moveTo(Number(step)) },
    () => {
      one(control, ".last").textContent = range.max;
      for (const button of all(control, "[data-step]")) {
        const end = ends()[Number(button.dataset.step) < 0 ? 0 : 1];
        // Not `disabled`, which would throw the keyboard's focus out of the figure.
        button.setAttribute("aria-disabled", String(now() === end));
      }
    },
  );
  return { ...view, show: () => view.show(position()) };
}

defineControl("stepper", stepper);
