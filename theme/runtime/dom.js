// Typed ways into the page.

/** What owns inputs. The owner of `{inputs}` is a figure that draws nothing. */
export const FIGURE = "live-figure, page-inputs";
/** What entries/touch.js is for. */
export const NEEDS_TOUCH = "[data-touch], [data-drag], [data-paint], .control.points";

/**
 * An element that the templates always provide.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function one(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The template lacks ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T[]}
 */
export function all(parent, selector) {
  return /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function aimedAt(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * The lesson that holds an element. The single file has many.
 * @param {Element} element
 * @returns {HTMLElement}
 */
export function pageOf(element) {
  return element.closest("[data-page]") ?? document.body;
}

/** @param {Element} element */
export const languageOf = (element) => element.closest("[lang]")?.getAttribute("lang") ?? "";

export function currentPage() {
  return one(document, "[data-page][data-current]");
}

/**
 * @param {Element} element
 * @param {() => void} action runs once
 * @param {AbortSignal} signal
 */
export function whenNear(element, action, signal) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      action();
    },
    { rootMargin: "400px" },
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** What a recording may answer, so that touching it need not start Python. */
export const GESTURE = "[data-set], [data-preset], .control:not(.text, .file), .figure-actions";
