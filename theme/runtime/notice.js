// Tells the reader something, in view and next to what they pressed. It moves nothing else.
import { say } from "./config.js";
import { make } from "./dom.js";
import { place } from "./placing.js";

const FLEETING_MS = 6000;
// A notice stands clear of the whole row, so that the next button in it can still be pressed.
const ROWS = ".presets, .figure-head, .figure-tools, .exercise-tools, .control";

/**
 * @param {Element} near
 * @returns {import("./placing.js").Spot[]}
 */
function spotsBy(near) {
  const row = near.closest(ROWS) ?? near;
  const getBoundingClientRect = () => {
    const [{ x, width }, { y, height }] = [near, row].map((one) => one.getBoundingClientRect());
    return new DOMRect(x, y, width, height);
  };
  const pressed = { getBoundingClientRect };
  const isOnTop = row.matches(".presets, .figure-head, h1, h2, h3, h4");
  const figure = near.closest("live-figure") ?? row;
  /** @type {import("./placing.js").Spot} */
  const beside = [near.parentElement ?? near, near.matches(":dir(rtl)") ? "right" : "left"];
  return isOnTop
    ? [
        [pressed, "top"],
        [figure, "top"],
        [pressed, "bottom"],
      ]
    : [[pressed, "bottom"], ...(row.matches(".figure-tools") ? [beside] : []), [pressed, "top"]];
}

/** One message at a time, for whoever holds it. */
export class Notice {
  /** @type {{box: HTMLElement, near: Element, timer?: ReturnType<typeof setTimeout>} | undefined} */
  #shown;

  /**
   * @param {Element} near
   * @param {string} text
   * @param {{undo?: () => void, fleeting?: boolean, mayBeOutOfView?: boolean}} [options]
   */
  show(near, text, { undo, fleeting, mayBeOutOfView } = {}) {
    this.hide();
    const box = make(
      "div",
      { className: "tokenlore-notice" },
      make("span", { role: "alert" }, text),
    );
    if (undo) box.append(make("button", { type: "button", onclick: undo }, say("undo")));
    const onclick = () => this.hide();
    box.append(make("button", { type: "button", ariaLabel: say("dismiss"), onclick }, "×"));
    // Straight after, so that Tab comes to it next.
    (near.closest(`${ROWS}, .figure-stage, live-value`) ?? near).after(box);
    place(box, spotsBy(near), { mayBeOutOfView });
    const expire = () => box.matches(":hover, :focus-within") || this.hide();
    this.#shown = { box, near, timer: fleeting ? setTimeout(expire, FLEETING_MS) : undefined };
  }

  get isShown() {
    return Boolean(this.#shown);
  }

  hide() {
    if (!this.#shown) return;
    const { box, near, timer } = this.#shown;
    clearTimeout(timer);
    if (box.contains(document.activeElement) && near instanceof HTMLElement)
      near.focus({ preventScroll: true });
    box.remove();
    this.#shown = undefined;
  }
}
