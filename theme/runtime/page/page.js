// One page: its store, and the figures, values and exercises that are at work while it shows.
import { say } from "../config.js";
import { all, FIGURE } from "../dom.js";
import { wireQuiz } from "../exercise/quiz.js";
import { figuresIn } from "../figure/live-figure.js";
import { wireRefusals } from "../figure/refusals.js";
import { LinkReader } from "../inputs/links.js";
import { Store } from "../inputs/store.js";
import { Upload } from "../inputs/upload.js";
import { Notice } from "../notice.js";
import { addCopyButtons } from "./copy.js";
import { showColours } from "./header.js";
import { wireSharing } from "./share.js";
import { offerTouch } from "./touch.js";

/**
 * @typedef {object} Part
 * @property {(store: Store) => void} connect once
 * @property {(showing: AbortSignal) => void} wake each time the page comes into use
 * @property {() => void} [retry]
 */

/**
 * @typedef {import("../inputs/store.js").Values} Values
 * @typedef {object} Offers the standing offers of Undo, as they are kept between visits
 * @property {{figure: string, text: string, before: Values, erased: boolean}[]} steps
 * @property {Values} after
 */

/** @param {unknown} value of a file, only the name outlasts a reload */
const isWhole = (value) => typeof value === "string" || value instanceof Upload;

export class Page {
  /** @type {(HTMLElement & Part)[]} */
  #parts;
  #connected = false;
  /** @type {AbortController | undefined} */
  #showing;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.name = element.dataset.page ?? "";
    this.store = new Store(figuresIn(element).map(({ name, spec }) => ({ name, ...spec })));
    this.links = new LinkReader(this.store);
    this.#parts = all(element, `${FIGURE}, live-value, code-exercise, code-cell, reader-work`);
  }

  /** After the store has its first inputs, since what the reader has typed by now comes last. */
  connect() {
    if (this.#connected) return;
    this.#connected = true;
    for (const part of this.#parts) part.connect(this.store);
    for (const quiz of all(this.element, ".quiz")) wireQuiz(quiz);
    // Slides fold what a reader has opened, and not what the author did.
    for (const fold of all(this.element, "details[open]")) fold.dataset.opensUnfolded = "";
    addCopyButtons(this.element);
    wireRefusals(this.element);
    wireSharing(this.element);
    offerTouch(this.element, this.store);
    showColours();
    // What stopped one figure usually stopped the others.
    this.element.addEventListener("retry", () => {
      for (const part of this.#parts) part.retry?.();
    });
  }

  /** It ends when the page is left. */
  get signal() {
    return this.#showing?.signal ?? AbortSignal.abort();
  }

  wake() {
    if (this.#showing) return;
    this.connect();
    this.#showing = new AbortController();
    for (const part of this.#parts) part.wake(this.#showing.signal);
    // Another tab may have answered, or the reader may have loaded their work.
    const recall = () => {
      for (const quiz of all(this.element, ".quiz")) quiz.dispatchEvent(new Event("stored"));
    };
    recall();
    addEventListener("storage", recall, { signal: this.#showing.signal });
  }

  rest() {
    this.#showing?.abort();
    this.#showing = undefined;
  }

  /**
   * @param {Values} kept
   * @returns {[string, string][]} the inputs whose files did not outlast a reload, and their names
   */
  restore(kept) {
    const entries = Object.entries(kept).filter(([name]) => this.store.has(name));
    const whole = Object.fromEntries(entries.filter(([, value]) => isWhole(value)));
    this.store.change({ ...this.store.openings(), ...whole }, { source: "memory" });
    return entries.flatMap(([name, value]) => (isWhole(value) ? [] : [[name, Object(value).name]]));
  }

  /** @returns {Offers} */
  get offers() {
    const steps = this.store.steps.flatMap(({ origin, before, erased }) => {
      const { standing } = Object(origin); // See `UndoOffer`, of which each script has a copy.
      return standing ? { ...standing, before, erased } : [];
    });
    const keys = steps.flatMap(({ before }) => Object.keys(before));
    return { steps, after: Object.fromEntries(keys.map((key) => [key, this.store.get(key)])) };
  }

  /** @param {Offers} offers an input that has changed since, as a carried one may, is left alone */
  offerAgain({ steps, after }) {
    const { store } = this;
    const figures = figuresIn(this.element);
    const resumed = steps.flatMap(({ figure: name, text, before, erased }) => {
      const still = Object.entries(before).filter(
        ([key, value]) => store.has(key) && store.get(key) === after[key] && isWhole(value),
      );
      const reads = (/** @type {(typeof figures)[0]} */ one) =>
        Object.keys(one.inputs).some((its) => store.keyOf(one.nameOf(its)) in before);
      const figure = figures.find((one) => one.name === name) ?? figures.find(reads);
      if (!figure || !still.length) return [];
      return { figure, text, origin: figure.undo, before: Object.fromEntries(still), erased };
    });
    store.resume(resumed);
    for (const { figure, text } of resumed)
      figure.undo.show(figure.querySelector(":scope > .figure-head") ?? figure, text, "", true);
  }

  /** @param {HTMLElement} [target] where the link led */
  reportLink(target) {
    const alone = this.element.querySelector("live-figure:not(.lesson *)");
    const near = target ?? alone ?? this.element.querySelector("h1") ?? this.element;
    this.links.report(near.querySelector(":scope > .figure-head") ?? near);
  }

  /** @param {[string, string][]} lost */
  reportLost(lost) {
    const [name, control] = lost[0][0].split(".");
    const figure = figuresIn(this.element).find((one) => one.name === name);
    const near = figure?.querySelector(`.control:not([hidden]):has([name="${control}"])`);
    const notice = new Notice();
    const names = lost.map(([, file]) => file).join(", ");
    notice.show(near ?? figure ?? this.element, say("file_not_kept", { name: names }));
    this.store.subscribe(() => notice.hide());
  }
}
