// A figure's state, and what the reader is told about it.
import { config, partsOfPython, say } from "../config.js";
import { one } from "../dom.js";
import * as parts from "../python/parts.js";
import { python } from "../python/queue.js";

// Work that ends sooner shows nothing, so typing does not flicker.
const SLOW_MS = 400;

/** @typedef {"drawn" | "starting" | "live" | "busy" | "failed"} State */

export class Status {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slow;
  #figure;
  #text;
  /** @type {HTMLProgressElement} */
  #bar;
  #notice;
  #changes = 0;

  /** @param {import("./live-figure.js").LiveFigure} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#text = one(figure, ".figure-status .text");
    this.#bar = one(figure, ".figure-head progress");
    this.#notice = one(figure, ".figure-notice");
    this.state = "drawn";
  }

  /** @param {AbortSignal} signal */
  followStart(signal) {
    const onProgress = () => {
      if (this.is("starting")) this.#showStart();
      else if (this.is("drawn")) this.#show(this.#invitation());
    };
    parts.downloads.addEventListener("progress", onProgress, { signal });
  }

  /** @param {State} state */
  is(state) {
    return this.state === state;
  }

  /** The reader is waiting for an answer. */
  work() {
    this.state = python.isReady ? "busy" : "starting";
    if (this.is("busy")) return;
    const since = this.#changes;
    const nowBusy = () => {
      if (this.#changes === since) this.state = "busy";
    };
    python.start().then(nowBusy, () => {});
  }

  get state() {
    return /** @type {State} */ (this.#figure.getAttribute("state"));
  }

  set state(state) {
    if (state === "busy" && this.state === "busy") return;
    this.#changes++;
    if (this.state === "failed") this.#notice.textContent = "";
    this.#figure.setAttribute("state", state);
    this.#figure.removeAttribute("data-slow");
    clearTimeout(this.#slow);
    if (state === "starting") this.#showStart();
    else if (state === "live") this.#show(say("live"));
    else if (state !== "busy") this.#show(state === "drawn" ? this.#invitation() : "");
    else this.#slow = setTimeout(() => this.progress(say("working")), SLOW_MS);
  }

  #invitation() {
    if (this.#figure.recording?.isComplete || this.#figure.recording?.isAlone) return "";
    if (!this.#figure.isHeavy) return config.embed ? say("touch_to_start") : "";
    const bytes = parts.bytesToCome([...partsOfPython(), ...this.#figure.packages]);
    return say(this.#figure.recording?.hasExamples ? "fetches_when_needed" : "touch_to_fetch", {
      megabytes: Math.ceil(bytes / 1e6),
    });
  }

  #showStart() {
    const [own, { packages }] = [partsOfPython(), this.#figure];
    const share = parts.downloadedShare([...own, ...packages]);
    const percent = Math.floor(share * 100);
    if (parts.bytesToCome(own)) this.#show(say("loading_python", { percent }), share);
    else if (share < 1) this.#show(parts.loadingText(packages, share), share);
    else this.#show(say("starting_python"));
  }

  /**
   * @param {string} text
   * @param {number} [share]
   */
  #show(text, share) {
    if (this.#text.textContent !== text) this.#text.textContent = text;
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  /**
   * @param {string} text
   * @param {number} [share]
   */
  progress(text, share) {
    if (this.state === "live") return;
    clearTimeout(this.#slow);
    this.#figure.toggleAttribute("data-slow", true);
    this.#show(text, share);
  }

  /** @param {string} message */
  fail(message) {
    this.state = "failed";
    this.#notice.textContent = message;
  }
}
