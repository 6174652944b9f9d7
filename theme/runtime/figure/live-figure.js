// <live-figure>: keeps a figure's output true to the page's inputs.
import { config, HEAVY_BYTES, say } from "../config.js";
import { aimedAt, all, FIGURE, make, one, whenNear } from "../dom.js";
import { UndoOffer } from "../inputs/undo.js";
import { forPython } from "../inputs/upload.js";
import { Notice } from "../notice.js";
import { archive, bytesToCome, downloads } from "../python/parts.js";
import { ask, cancel, forget, python } from "../python/queue.js";
import { wireControls } from "./controls.js";
import { wireGestures } from "./gestures.js";
import { wireHighlights } from "./highlight.js";
import { keepInView, offerGliding, paint } from "./paint.js";
import { hidePlaceholder, showPlaceholder } from "./placeholder.js";
import { Status } from "./status.js";
import { wireTools } from "./tools.js";

/**
 * @typedef {import("../inputs/store.js").Store} Store
 * @typedef {import("../inputs/store.js").Values} Values
 * @typedef {import("../python/python.js").Reply} Reply
 * @typedef {{figure: string, inputs: Record<string, string>, shared: string[], hidden?: string[], carried?: string[]}} Spec
 * @typedef {{html: string, summary: string, ranges: Record<string, [number, number]>, downloads: string[]}} Drawing
 */

/**
 * @param {ParentNode} parent
 * @returns {LiveFigure[]}
 */
export const figuresIn = (parent) => all(parent, FIGURE);

/** Fires `drawn` after each new picture, with the drawing, or nothing for a refusal. */
export class LiveFigure extends HTMLElement {
  /** @type {Spec} */
  spec = JSON.parse(this.dataset.spec ?? "");
  name = this.getAttribute("name") ?? "";
  output = one(this, ".figure-output");
  status = new Status(this);
  /** What is said of the last thing that the reader did here. */
  notice = new Notice();
  /** @type {Store} set by `connect` */
  store = /** @type {any} */ (undefined);
  /** @type {UndoOffer} set by `connect` */
  undo = /** @type {any} */ (undefined);
  /** @type {{inputs: Values, summary: string}} what the output is the answer to, and its words */
  #shown = { inputs: this.spec.inputs, summary: one(this, ".figure-summary").textContent };
  #awake = false;
  #waitsForTouch = false;
  /** @type {Set<object>} who waits for Python: the figure itself, or one of its downloads */
  #askers = new Set();

  /** The output is for other inputs. An attribute, so that CSS can fade it. */
  get outdated() {
    return this.hasAttribute("data-outdated");
  }

  /** The large archives and data that it needs, which hold up no other figure. */
  get packages() {
    return config.large?.[this.spec.figure] ?? [];
  }

  /** They are more than a reader should have to fetch unasked. */
  get isHeavy() {
    return !config.singleFile && bytesToCome(this.packages) > HEAVY_BYTES;
  }

  /** @returns {Values} by its controls' names */
  get inputs() {
    const controls = Object.keys(this.spec.inputs);
    return Object.fromEntries(controls.map((one) => [one, this.store.get(this.nameOf(one))]));
  }

  /** @param {string} control */
  nameOf(control) {
    return `${this.name}.${control}`;
  }

  /**
   * @param {Values} values by its controls' names
   * @param {import("../inputs/store.js").Cause} [cause]
   */
  set(values, cause = { source: "reader" }) {
    const named = Object.entries(values).map(([control, value]) => [this.nameOf(control), value]);
    this.store.change(Object.fromEntries(named), cause);
  }

  /** @param {(controls: string[], change: import("../inputs/store.js").Change) => void} view */
  onChange(view) {
    this.store.subscribe((change) => {
      const controls = Object.keys(this.spec.inputs).filter(
        (control) => this.store.keyOf(this.nameOf(control)) in change.before,
      );
      if (controls.length) view(controls, change);
    });
  }

  /** @param {Store} store */
  connect(store) {
    this.store = store;
    this.undo = new UndoOffer(store);
    this.#compare();
    this.onChange((_, { source }) => {
      this.notice.hide();
      if (source === "reader") this.#waitsForTouch = false;
      this.#compare();
      if (this.#awake) this.redraw();
      else if (source === "reader" || !this.isHeavy) this.dispatchEvent(new Event("touched"));
    });
    keepInView(this.output);
    offerGliding(this.output);
    wireControls(this);
    wireTools(this);
    wireGestures(this);
    wireHighlights(this.output);
  }

  /** Nothing may pass for the answer to other inputs, to the eye or to the ear. */
  #compare() {
    const { inputs, summary } = this.#shown;
    const differs = Object.entries(this.inputs).some(([name, now]) => now !== inputs[name]);
    this.toggleAttribute("data-outdated", differs);
    this.output.ariaBusy = differs ? "true" : null;
    const [voice, words] = [one(this, ".figure-summary"), differs ? "" : summary];
    if (voice.textContent !== words) voice.textContent = words;
    if (!differs) hidePlaceholder(this);
    else if (this.#waitsForTouch) showPlaceholder(this);
  }

  /**
   * Starts Python. The figure is drawn once as it nears the screen, to warm Python's caches.
   * @param {AbortSignal} signal
   */
  wake(signal) {
    this.status.followStart(signal);
    // An embed is woken by a touch in the first place.
    if (!this.isHeavy || config.embed) return void this.#start(signal);
    this.status.state = "drawn";
    this.#waitsForTouch = true;
    this.#compare();
    /** @param {Event} event */
    const start = (event) =>
      this.#awake || aimedAt(event, ".figure-actions, .tokenlore-notice") || this.#start(signal);
    // Not pointerdown: a finger that only scrolls past has not asked for anything.
    for (const type of ["click", "input", "touched"])
      this.addEventListener(type, start, { signal });
    // Another figure may fetch what this one needs.
    const catchUp = (/** @type {Event} */ event) => this.outdated && !this.isHeavy && start(event);
    downloads.addEventListener("progress", catchUp, { signal });
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    this.#awake = true;
    this.#waitsForTouch = false;
    signal.addEventListener("abort", () => this.#rest());
    const onCrash = () => this.status.state === "live" && this.status.fail(say("crashed"));
    python.addEventListener("crash", onCrash, { signal });
    const wasUp = python.isUp && !bytesToCome(this.packages);
    const parts = [python.start(), ...this.packages.map(archive)];
    const started = Promise.all(parts).then(
      () => undefined,
      (error) => error,
    );
    if (this.outdated) return this.redraw();
    this.status.state = "starting";
    whenNear(this, () => this.#askers.size || this.status.is("failed") || this.#warmUp(), signal);
    const trouble = await started;
    // After a cold start, a figure in view is live once Python has really drawn it.
    if (signal.aborted || !this.status.is("starting") || (this.#askers.size && !wasUp)) return;
    if (trouble) this.status.fail(trouble.message);
    else if (!this.outdated) this.status.state = "live";
  }

  #rest() {
    this.#awake = false;
    for (const asker of this.#askers) forget(asker);
    this.#askers.clear();
    this.status.state = "drawn";
  }

  #warmUp() {
    this.#draw({ canWait: true });
  }

  redraw() {
    this.status.work();
    this.#draw();
  }

  retry() {
    if (this.status.is("failed")) this.redraw();
  }

  stop() {
    for (const asker of this.#askers) cancel(asker);
    this.#askers.clear();
    this.status.fail(say("stopped"));
  }

  /**
   * Asks Python about the present inputs.
   * @param {object} asker only its newest request is answered
   * @param {{do: string} & Record<string, unknown>} request
   * @param {(reply: Reply) => void} onReply
   * @param {{canWait?: boolean}} [options]
   */
  ask(asker, request, onReply, options) {
    const { inputs, uploads } = forPython(this.inputs);
    /** @param {string} message */
    const fail = (message) => {
      this.#askers.delete(asker);
      this.status.fail(message);
    };
    this.#askers.add(asker);
    ask(asker, {
      request: { figure: this.spec.figure, inputs, ...request },
      uploads,
      ...options,
      onProgress: (text, share) => this.status.progress(text, share),
      onTrouble: (trouble) => fail(trouble.message),
      onReply: (reply) => {
        if (reply.error) return fail(say("figure_error", { reason: reply.error }));
        this.#askers.delete(asker);
        onReply(reply);
        if (this.#askers.size) return;
        if (this.outdated) this.redraw();
        else this.status.state = "live";
      },
    });
  }

  /** @param {{canWait?: boolean}} [options] */
  #draw(options) {
    /** @param {Reply} reply */
    const onReply = (reply) => (reply.result ? this.#show(reply) : this.#onRefusal(reply));
    this.ask(this, { do: "draw" }, onReply, options);
  }

  /** @param {Reply} reply a link's value that it is about falls back, and the others stay */
  #onRefusal(reply) {
    const controls = Object.keys(this.spec.inputs);
    const linked = this.store.linked(controls.map((control) => this.nameOf(control)));
    const suspects = controls.filter((control) => this.nameOf(control) in linked.defaults);
    if (!suspects.length) return this.#show(reply);
    const defaults = Object.fromEntries(
      suspects.map((one) => [one, linked.defaults[this.nameOf(one)]]),
    );
    this.ask(this, { do: "blame", defaults, untouched: linked.untouched }, ({ result }) => {
      if (!Object.keys(result).length) return this.#show(reply);
      for (const control in result)
        this.set({ [control]: defaults[control] }, { source: "fallback", reason: result[control] });
    });
  }

  /** @param {Reply} reply */
  #show({ result, refusal = "" }) {
    // Half a number is refused on the way to a whole one; the page should not jump for that.
    this.output.style.minHeight = result ? "" : `${Math.min(this.output.offsetHeight, 480)}px`;
    paint(this.output, result?.html ?? make("p", { className: "refusal" }, refusal).outerHTML);
    this.#shown = { inputs: this.inputs, summary: result?.summary ?? refusal };
    this.#compare();
    this.dispatchEvent(new CustomEvent("drawn", { detail: result }));
  }

  /** @param {(drawing: Drawing | null) => void} view */
  onDrawn(view) {
    this.addEventListener("drawn", (event) => view(/** @type {CustomEvent} */ (event).detail));
  }
}
