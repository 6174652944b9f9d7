// <live-figure>: keeps a figure's output true to the page's inputs.
import { config, HEAVY_BYTES, say } from "../config.js";
import { aimedAt, all, FIGURE, GESTURE, make, one, whenNear } from "../dom.js";
import { holdTo, onPosition } from "../inputs/positions.js";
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
import { Recording } from "./recording.js";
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
  /** @type {Recording} set by `connect` */
  recording = /** @type {any} */ (undefined);
  /** @type {AbortSignal | undefined} there is one while its page is in use */
  #showing;
  /** The reader has asked for it, so it may fetch however much an answer takes. */
  #isWanted = false;
  #usesPython = false;
  /** Counts its redraws, so that no older answer follows a newer one. */
  #turn = 0;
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

  get isAwake() {
    return Boolean(this.#showing);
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
    const named = Object.entries(values).map(([control, value]) => {
      const [name, isMoved] = [this.nameOf(control), cause.source === "reader"];
      return [
        name,
        isMoved && typeof value === "string" ? onPosition(this.store, name, value) : value,
      ];
    });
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
    this.recording = new Recording(this, this.name);
    for (const [control, positions] of Object.entries(this.recording.positions))
      holdTo(store, this.nameOf(control), positions);
    this.#compare();
    this.onChange((_, { source }) => {
      this.notice.hide();
      this.#isWanted ||= source === "reader";
      this.#compare();
      if (this.isAwake) this.redraw();
    });
    keepInView(this.output);
    offerGliding(this.output);
    wireControls(this);
    wireTools(this);
    wireGestures(this);
    wireHighlights(this);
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
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    this.#showing = signal;
    signal.addEventListener("abort", () => this.#rest());
    this.status.followStart(signal);
    const onCrash = () =>
      this.#usesPython && this.status.is("live") && this.status.fail(say("crashed"));
    python.addEventListener("crash", onCrash, { signal });
    const loaded = this.recording.load();
    for (const type of ["pointerover", "focusin", "input"])
      this.addEventListener(type, () => this.recording.loadAll(), { signal });
    /** @param {Event} event */
    const onTouch = (event) => {
      if (aimedAt(event, ".figure-actions, .tokenlore-notice")) return;
      if (aimedAt(event, GESTURE) && this.recording.exists) this.#isWanted = true;
      else this.want();
    };
    // Not pointerdown: a finger that only scrolls past has not asked for anything.
    for (const type of ["click", "input", ...(config.embed ? ["focusin", "drop"] : [])])
      this.addEventListener(type, onTouch, { signal, capture: true });
    // Another figure may fetch what this one needs.
    const catchUp = () =>
      this.outdated && this.status.is("drawn") && this.#mayFetch && this.redraw();
    downloads.addEventListener("progress", catchUp, { signal });
    const needsPython = () => !(this.recording.isComplete || this.recording.isAlone);
    if (needsPython() && !this.isHeavy && !config.embed) return void this.#startPython(signal);
    this.status.state = "drawn";
    if (this.outdated) this.redraw();
    loaded.then(() => {
      if (signal.aborted || !this.status.is("drawn") || this.outdated) return;
      if (this.recording.isComplete) this.status.state = "live";
      else if (this.recording.isAlone) this.redraw();
      else if (!this.isHeavy && !config.embed) this.#startPython(signal);
      else this.status.state = "drawn"; // Again, for what it now has to say.
    });
  }

  get #mayFetch() {
    return this.#isWanted || !(this.isHeavy || config.embed);
  }

  /** The reader has asked for more than a recorded gesture. */
  want() {
    const { recording } = this;
    this.#isWanted = true;
    if (!this.#showing || this.#usesPython) return;
    if (this.outdated && this.status.is("drawn")) this.redraw();
    else if (!(recording.isComplete || recording.isAlone)) this.#startPython(this.#showing);
  }

  /**
   * The figure is drawn once as it nears the screen, to warm Python's caches.
   * @param {AbortSignal} signal
   */
  async #startPython(signal) {
    this.#usesPython = true;
    const wasUp = python.isUp && !bytesToCome(this.packages);
    const parts = [python.start(), ...this.packages.map(archive)];
    const started = Promise.all(parts).then(
      () => undefined,
      (error) => error,
    );
    if (this.outdated) return this.redraw();
    this.status.state = "starting";
    whenNear(
      this,
      () => this.#askers.size || !this.#usesPython || this.status.is("failed") || this.#warmUp(),
      signal,
    );
    const trouble = await started;
    // After a cold start, a figure in view is live once Python has really drawn it.
    if (signal.aborted || !this.status.is("starting") || (this.#askers.size && !wasUp)) return;
    if (trouble) this.status.fail(trouble.message);
    else if (!this.outdated) this.status.state = "live";
  }

  #rest() {
    this.#showing = undefined;
    this.#usesPython = this.#isWanted = false;
    this.#turn++;
    for (const asker of this.#askers) forget(asker);
    this.#askers.clear();
    this.status.state = "drawn";
  }

  #warmUp() {
    this.#draw({ canWait: true });
  }

  /** From the recording if it has these inputs, and else from Python. */
  redraw() {
    const [turn, { recording }] = [++this.#turn, this];
    /** @param {() => void} step */
    const ifStillWanted = (step) => () => turn === this.#turn && step();
    const found = recording.find(this.inputs);
    const isOnItsWay = found instanceof Promise;
    if (found instanceof Promise) found.then(ifStillWanted(() => this.redraw()));
    else if (found || (recording.isAlone && !recording.trouble)) {
      const reply = found ?? { refusal: say("not_recorded") };
      forget(this);
      this.#askers.delete(this);
      // Once every view of the inputs has heard of the change.
      return queueMicrotask(ifStillWanted(() => this.#play(reply)));
    }
    if (this.#usesPython) {
      this.status.work();
      this.#draw();
    } else if (recording.isAlone && recording.trouble) this.status.fail(recording.trouble.message);
    else if (!(this.#mayFetch || recording.isAlone)) {
      this.status.state = "drawn";
      if (this.outdated) showPlaceholder(this);
    } else if (isOnItsWay) this.status.state = "busy";
    else if (this.#showing) this.#startPython(this.#showing);
  }

  /** @param {Reply} reply from the recording */
  #play(reply) {
    // Python may have failed, and is tried again only when it is needed.
    if (this.status.is("failed")) this.#usesPython = false;
    const wasReady = python.isReady && ["live", "busy"].includes(this.status.state);
    const turn = this.#turn;
    if (reply.result) this.#show(reply);
    else this.#onRefusal(reply);
    if (this.#askers.size || turn !== this.#turn) return;
    if (this.recording.isComplete || (this.#usesPython && wasReady)) this.status.state = "live";
    else if (!this.#usesPython) this.status.state = "drawn";
    else {
      if (!this.status.is("starting")) this.status.state = "starting";
      this.#warmUp();
    }
  }

  retry() {
    if (!this.status.is("failed")) return;
    this.recording.retry();
    if (!this.#usesPython) return this.redraw();
    this.status.work();
    this.#draw();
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
    /** @param {Reply} blamed */
    const fallBack = ({ result }) => {
      if (!Object.keys(result).length) return this.#show(reply);
      for (const control in result)
        this.set({ [control]: defaults[control] }, { source: "fallback", reason: result[control] });
    };
    if (!this.recording.isAlone) {
      if (!this.status.is("starting")) this.status.work();
      return this.ask(this, { do: "blame", defaults, untouched: linked.untouched }, fallBack);
    }
    const unknown = suspects.filter((one) => this.recording.placeOf(one, this.inputs[one]) < 0);
    fallBack({ result: Object.fromEntries(unknown.map((one) => [one, reply.refusal])) });
  }

  /** @param {Reply} reply */
  #show({ result, refusal = "" }) {
    // Half a number is refused on the way to a whole one; the page should not jump for that.
    this.output.style.minHeight = result ? "" : `${Math.min(this.output.offsetHeight, 480)}px`;
    const html = result?.html ?? make("p", { className: "refusal" }, refusal).outerHTML;
    paint(this.output, html, !this.outdated);
    this.#shown = { inputs: this.inputs, summary: result?.summary ?? refusal };
    this.#compare();
    this.dispatchEvent(new CustomEvent("drawn", { detail: result }));
  }

  /** @param {(drawing: Drawing | null) => void} view */
  onDrawn(view) {
    this.addEventListener("drawn", (event) => view(/** @type {CustomEvent} */ (event).detail));
  }
}
