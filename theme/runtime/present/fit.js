// Makes a slide as large as the screen allows. Everything is sized in rem, so one size scales it all.

const root = document.documentElement;
const SMALLEST_PX = 16;

export const overflow = () => root.scrollHeight - innerHeight;

/** @returns {number} the largest size that fits, or a little under `least` if none does */
function largest(/** @type {number} */ least, /** @type {number} */ most) {
  for (let size = most; ; size = Math.max(least, size * 0.95)) {
    root.style.fontSize = `${size}px`;
    if (overflow() <= 0) return size;
    if (size === least) return least - overflow() / 1e6;
  }
}

/** Below a size that reads from the back of a room, the slide scrolls instead. */
function chooseSize() {
  const [most, least] = [
    Math.min(innerHeight / 27, innerWidth / 44),
    Math.min(innerHeight / 50, innerWidth / 70),
  ].map((size) => Math.max(SMALLEST_PX, size));
  /** @param {string} layout */
  const tried = (layout) => {
    root.dataset.presenting = layout;
    return largest(least, most);
  };
  const stacked = tried("stacked");
  if (stacked === most || innerWidth < innerHeight) return;
  // A picture beside its controls needs width, or it would be squeezed into a phone's layout.
  root.dataset.presenting = "beside";
  const beside = largest(least, Math.max(least, Math.min(most, innerWidth / 62)));
  if (beside <= stacked) tried("stacked");
}

let fittedHeight = 0;

export function fitSlide() {
  const top = scrollY;
  chooseSize();
  scrollTo({ top, behavior: "instant" });
  fittedHeight = root.scrollHeight;
}

/**
 * A slide may outgrow the screen as its figure is used.
 * @param {HTMLElement} lesson
 * @param {AbortSignal} signal
 */
export function keepFitted(lesson, signal) {
  let isPressed = false; // What is being dragged must not move from under the hand.
  const refit = () =>
    requestAnimationFrame(
      () => signal.aborted || isPressed || root.scrollHeight === fittedHeight || fitSlide(),
    );
  /** @param {Event} event */
  const onPointer = ({ type }) => {
    isPressed = type === "pointerdown";
    refit();
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"])
    addEventListener(type, onPointer, { signal, capture: true });
  const sizes = new ResizeObserver(refit);
  sizes.observe(lesson);
  signal.addEventListener("abort", () => sizes.disconnect());
  addEventListener("resize", fitSlide, { signal });
}

export function unfit() {
  root.style.fontSize = "";
  delete root.dataset.presenting;
}
