// Changes an output into the new HTML, keeping the nodes that stay, so that CSS can animate them.
import { Idiomorph } from "idiomorph";
import { loadScript, once } from "../payload.js";
import { isHandsOn } from "./hand.js";
import { typeset } from "./maths.js";

// Matching this many siblings up costs more than making them anew.
const MANY_CHILDREN = 150;
// Quicker than Play ever goes: the reader is typing or scrubbing.
const HURRIED_MS = 200;
// Pictures that come this quickly are a film already.
const FILM_MS = 90;
// Long enough that an animation which was skipped is over, and does not play its end.
const CALM_MS = 1000;

/** @type {typeof import("../glide/glide.js").glide} until its script has come, nothing glides */
let glide = (_, change) => change();
const fetchGliding = once(async () => {
  glide = /** @type {typeof glide} */ (await loadScript(":glide"));
});

/** @param {HTMLElement} output */
export function offerGliding(output) {
  if (output.querySelector("[data-move]")) fetchGliding().catch(() => {});
}

/** @type {WeakMap<HTMLElement, {html: string, at: number, calm: ReturnType<typeof setTimeout>}>} */
const lastPaints = new WeakMap();

/**
 * @param {HTMLElement} output
 * @param {string} html
 * @returns {number} the time since its last picture was on the screen
 */
function notePaint(output, html) {
  const [last, at] = [lastPaints.get(output), performance.now()];
  const since = at - (last?.at ?? -Infinity);
  clearTimeout(last?.calm);
  output.toggleAttribute("data-hurried", since < HURRIED_MS);
  const calm = setTimeout(() => output.removeAttribute("data-hurried"), CALM_MS);
  const noted = { html, at, calm };
  lastPaints.set(output, noted);
  // On a slow device a glide takes long to start, which must not pass for a reader's pause.
  requestAnimationFrame(() => setTimeout(() => Object.assign(noted, { at: performance.now() })));
  return since;
}

/**
 * Replaces only the stretch of children that differs.
 * @param {Element} old
 * @param {Element} fresh
 */
function splice(old, fresh) {
  const before = [...old.childNodes];
  const after = [...fresh.childNodes];
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head].isEqualNode(after[head])) head++;
  let tail = 0;
  while (tail < most - head && before.at(-1 - tail)?.isEqualNode(after.at(-1 - tail) ?? null))
    tail++;
  const added = after.slice(head, after.length - tail);
  const changed = before.slice(head, before.length - tail);
  const rest = document.createDocumentFragment();
  added.forEach((node, index) => {
    if (index >= changed.length) rest.append(node);
    else if (!changed[index].isEqualNode(node)) changed[index].replaceWith(node);
  });
  for (const node of changed.slice(added.length)) node.remove();
  old.insertBefore(rest, before[before.length - tail] ?? null);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function needsMorphing(old, fresh) {
  if (old.isEqualNode(fresh)) return false;
  if (!(old instanceof Element && fresh instanceof Element)) return true;
  const many = Math.max(old.childElementCount, fresh.childElementCount) > MANY_CHILDREN;
  const holdsFocus = old !== document.activeElement && old.contains(document.activeElement);
  if (!many || holdsFocus) return true;
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  splice(old, fresh);
  return false;
}

/**
 * Scrolls the box around a part that has `data-in-view`, and never the page.
 * @param {HTMLElement} output
 */
export function keepInView(output) {
  for (const part of output.querySelectorAll("[data-in-view]")) {
    let box = part.parentElement;
    while (box && box !== output && getComputedStyle(box).overflow === "visible")
      box = box.parentElement;
    if (!box) continue;
    const [own, room] = [part.getBoundingClientRect(), box.getBoundingClientRect()];
    /** @type {(start: number, end: number) => number} */
    const nearest = (start, end) => Math.min(start, Math.max(end, 0));
    box.scrollBy({
      left: nearest(own.left - room.left, own.right - room.left - box.clientWidth),
      top: nearest(own.top - room.top, own.bottom - room.top - box.clientHeight),
    });
  }
}

/**
 * @param {HTMLElement} output
 * @param {string} html
 */
function morph(output, html) {
  const hadFocus = output.contains(document.activeElement);
  Idiomorph.morph(output, [...typeset(html, output).childNodes], {
    morphStyle: "innerHTML",
    restoreFocus: false,
    callbacks: {
      beforeNodeMorphed: needsMorphing,
      /** @type {(name: string, element: Element) => boolean} */
      beforeAttributeUpdated: (name, element) =>
        !(name === "tabindex" && element === document.activeElement) &&
        !(name === "open" && element instanceof HTMLDetailsElement),
    },
  });
  keepInView(output);
  // What was pressed may be gone, and the keyboard should not start again from the top of the page.
  if (hadFocus && !output.contains(document.activeElement)) output.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} output
 * @param {string} html
 * @param {boolean} [isConfirmation] it has these inputs' picture already, so nothing would travel
 */
export function paint(output, html, isConfirmation = false) {
  // Python may confirm the picture that is still gliding in.
  if (output.hasAttribute("data-gliding") && html === lastPaints.get(output)?.html) return;
  const isFilm = notePaint(output, html) < FILM_MS;
  const isStill = isFilm || isHandsOn || matchMedia("(prefers-reduced-motion)").matches;
  glide(output, () => morph(output, html), isStill || isConfirmation);
  offerGliding(output);
}
