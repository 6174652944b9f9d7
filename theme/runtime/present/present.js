// Shows a lesson a slide at a time, for as long as the address says `present=N`.
import { aimedAt, all, one } from "../dom.js";
import { makeBar, toggleFullScreen } from "./bar.js";
import { fitSlide, keepFitted, overflow, unfit } from "./fit.js";
import { slidesOf, slideWith } from "./slides.js";

const HOLDS_KEYS =
  "input, textarea, select, [contenteditable], .control *, .figure-output *, .inline-input *, video, audio";
const ANSWERS = ".quiz-reveal, details.dropdown:not(code-exercise *, .notebook-cell *)";
const UNFOLDED = "details.dropdown[open]:not([data-opens-unfolded], .notebook-cell *)";
/** @type {Record<string, 1 | -1>} */
const CLICKER = { PageDown: 1, PageUp: -1 };

/** @type {Presentation | undefined} */
let running;

class Presentation {
  #index = -1;
  #listening = new AbortController();
  /** @type {Set<HTMLElement>} */
  #asked = new Set();
  #readdress;
  #bar;

  /**
   * @param {HTMLElement} page
   * @param {(slide?: number) => void} readdress
   */
  constructor(page, readdress) {
    this.page = page;
    this.slides = slidesOf(page);
    this.#readdress = readdress;
    this.#bar = makeBar(this.slides, {
      step: (by) => this.#step(by),
      show: (index) => this.show(index),
      end: () => this.#leave(),
    });
    page.append(this.#bar.element);
    // A lecturer who has rehearsed would otherwise give the answers away.
    for (const answer of all(page, UNFOLDED)) answer.removeAttribute("open");
    const { signal } = this.#listening;
    const showKeys = () => this.#bar.showKeys(Boolean(document.activeElement?.matches(HOLDS_KEYS)));
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("keydown", (event) => this.#onClicker(event), { signal, capture: true });
    keepFitted(one(page, ".lesson"), signal);
    page.addEventListener("toggle", (event) => aimedAt(event, "details") && fitSlide(), {
      signal,
      capture: true,
    });
    for (const type of ["focusin", "focusout"]) addEventListener(type, showKeys, { signal });
    showKeys();
  }

  /** @param {string} selector */
  #inSlide(selector) {
    return all(this.page, selector).filter((one) => !one.closest("[data-offstage]"));
  }

  /** @param {HTMLElement[]} [shown] all, if none are named */
  #stage(shown) {
    for (const one of all(this.page, ".lesson > :not(.tokenlore-notice), .walkthrough > .stop"))
      one.toggleAttribute("data-offstage", Boolean(shown && !shown.includes(one)));
  }

  /** @param {number} wanted */
  show(wanted) {
    this.#index = Math.max(0, Math.min(wanted, this.slides.length - 1));
    const { headings, blocks, sentences = [] } = this.slides[this.#index];
    this.#stage([...headings, ...sentences, ...blocks]);
    for (const quiz of this.#inSlide(".quiz").filter((one) => !this.#asked.has(one))) {
      this.#asked.add(quiz);
      quiz.dispatchEvent(new Event("ask"));
    }
    fitSlide();
    scrollTo({ top: 0, behavior: "instant" });
    dispatchEvent(new Event("scroll")); // A walkthrough then finds its stop.
    this.#bar.showPlace(this.#index);
    this.#readdress(this.#index + 1);
    if (!this.#bar.element.contains(document.activeElement)) this.#takeFocus();
  }

  #takeFocus() {
    this.page.focus({ preventScroll: true });
  }

  /**
   * @param {string} selector
   * @returns {boolean} whether there was anything left to reveal
   */
  #reveal(selector) {
    const [folded] = this.#inSlide(`:is(${selector}):not([open])`);
    folded?.toggleAttribute("open");
    return Boolean(folded);
  }

  /** @param {1 | -1} by one button must do it all: the rest of a tall slide, an answer, the next slide */
  #step(by) {
    const unseen = by > 0 ? overflow() - scrollY : scrollY;
    if (unseen > innerHeight / 20) return scrollBy({ top: by * innerHeight * 0.7 });
    if (by > 0 && this.#reveal(ANSWERS)) return;
    let next = this.#index + by;
    while (this.#bar.skipsProse() && this.slides[next]?.isProse) next += by;
    if (this.slides[next]) this.show(next);
  }

  /** @param {KeyboardEvent} event it runs the class whatever has the focus, and sets no control */
  #onClicker(event) {
    if (!(event.key in CLICKER) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#takeFocus();
    this.#step(CLICKER[event.key]);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (ctrlKey || metaKey || altKey || event.defaultPrevented || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (key === "Escape" && document.querySelector(":popover-open")) return;
    if (aimedAt(event, HOLDS_KEYS)) return key === "Escape" ? this.#takeFocus() : undefined;
    if (key === " " && aimedAt(event, "button, summary")) return;
    const onward = this.page.matches(":dir(rtl)") ? -1 : 1;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      ArrowRight: onward,
      ArrowLeft: -onward,
      " ": shiftKey ? -1 : 1,
    };
    if (key in steps) this.#step(steps[key] > 0 ? 1 : -1);
    else if (key === "Home") this.show(0);
    else if (key === "End") this.show(Infinity);
    else if (key.toLowerCase() === "r") this.#reveal("details:not(.contents *)");
    else if (key.toLowerCase() === "f") toggleFullScreen();
    else if (key === "Escape") this.#leave();
    else return;
    event.preventDefault();
  }

  /** Back to the lesson, at the place that the slides had reached. */
  #leave() {
    const { blocks } = this.slides[this.#index];
    this.end();
    this.#readdress();
    (blocks.find((one) => one.matches(".stop")) ?? blocks[0]).scrollIntoView();
    this.#takeFocus();
  }

  end() {
    running = undefined;
    this.#listening.abort();
    this.#bar.element.remove();
    this.#stage();
    for (const quiz of this.#asked) quiz.dispatchEvent(new Event("recall"));
    unfit();
    if (document.fullscreenElement) toggleFullScreen();
  }
}

export const isPresenting = () => Boolean(running);

/**
 * @param {HTMLElement} page
 * @param {number | HTMLElement | undefined} wanted a slide's number, or something on it. Nothing ends it
 * @param {(slide?: number) => void} readdress
 */
export function present(page, wanted, readdress) {
  if (wanted === undefined || running?.page !== page) running?.end();
  if (wanted === undefined || !slidesOf(page).length) return;
  running ??= new Presentation(page, readdress);
  running.show(typeof wanted === "number" ? wanted - 1 : slideWith(running.slides, wanted));
}

export function startPresenting() {
  // A browser fills the screen only in answer to a press.
  addEventListener("click", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (isPlain && aimedAt(event, ".present-link > a") && !document.fullscreenElement)
      toggleFullScreen();
  });
}
