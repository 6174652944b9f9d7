// <live-figure>: holds a figure's inputs, and keeps its output true to them.
import { say, Trouble } from "../config.js";
import { aimedAt, all, make, one, pageOf, whenNear } from "../dom.js";
import { ask, cancel, python } from "../python/queue.js";
import { Controls } from "./controls.js";
import { save, showDownloads, showFile, wireFiles } from "./files.js";
import { paint } from "./paint.js";
import { wireParts } from "./parts.js";
import { Status } from "./status.js";
import { wireStepper } from "./stepper.js";

/**
 * @typedef {Record<string, string>} Inputs
 * @typedef {import("../python/python.js").Upload} Upload
 * @typedef {import("../python/python.js").Reply} Reply
 */

/**
 * @param {ParentNode} parent
 * @returns {LiveFigure[]}
 */
export const figuresIn = (parent) => all(parent, "live-figure");

/** Fires `inputs-changed`, which bubbles. */
export class LiveFigure extends HTMLElement {
  /** @type {{figure: string, inputs: Inputs, shared: string[]}} */
  spec = JSON.parse(this.dataset.spec ?? "");
  name = this.getAttribute("name") ?? "";
  /** The truth, which the controls show: a stepper may show less, and a text box cannot show CR. */
  inputs = { ...this.spec.inputs };
  /** @type {Map<string, Upload>} */
  uploads = new Map();
  status = new Status(this);
  /** In someone else's page, nothing is loaded before the reader shows interest. */
  waitsForTouch = false;
  #controls = new Controls(this);
  #output = one(this, ".figure-output");
  #downloader = {};
  #asking = false;
  /** @type {Set<string>} inputs that came from a link, and that the reader has not touched since */
  #linked = new Set();
  #linkUnchecked = false;

  /** The output is for earlier inputs. An attribute, so that CSS can fade it. */
  get #outdated() {
    return this.hasAttribute("data-outdated");
  }

  set #outdated(value) {
    this.toggleAttribute("data-outdated", value);
  }

  /** Called once every figure of the page exists, since they may share inputs. */
  wire() {
    for (const form of this.#controls.forms) {
      form.addEventListener("submit", (event) => event.preventDefault());
      form.addEventListener("input", (event) => this.#onEdit(event));
      form.addEventListener("change", (event) => this.#onEdit(event));
      form.addEventListener("paste", (event) => {
        const hadCr = event.clipboardData?.getData("text/plain").includes("\r");
        if (hadCr) setTimeout(() => this.status.notify(say("line_endings")));
      });
      for (const stepper of all(form, ".stepper")) wireStepper(stepper, this);
    }
    this.addEventListener("click", (event) => this.#onButton(event));
    wireParts(this.#output, (inputs) => this.set(inputs));
    wireFiles(
      this,
      (input, upload) => this.#setFile(input, upload),
      (message) => this.status.notify(message),
    );
    python.addEventListener("crash", () => {
      if (this.status.state === "live") this.status.fail(say("crashed"));
    });
    for (const name in this.inputs) {
      this.#controls.showValue(name, this.inputs[name]);
      if (this.#controls.wasEdited(name))
        this.set({ [name]: this.#controls.read(name) }, { typed: true });
    }
  }

  /** Start Python. The figure is then drawn once as it nears the screen, to warm Python's caches. */
  async wake() {
    this.waitsForTouch = false;
    this.removeAttribute("data-waiting");
    if (this.status.state !== "drawn") return;
    if (this.#outdated) return this.redraw();
    this.status.state = "starting";
    whenNear(this, () => this.#asking || this.status.state === "failed" || this.redraw(true));
    try {
      // The pause gives `whenNear` its turn where Python is already up.
      await Promise.all([python.start(), new Promise((done) => setTimeout(done, 50))]);
      if (!this.#asking && this.getAttribute("state") === "starting") this.status.state = "live";
    } catch (error) {
      if (!this.#asking && error instanceof Trouble) this.status.fail(error.message);
    }
  }

  /** Give up Python, until the next `wake`. */
  rest() {
    cancel(this);
    this.#asking = false;
    this.waitsForTouch = true;
    this.status.state = "drawn";
    if (this.#outdated) this.#veil();
  }

  /** The output is for other inputs, and may be for a while: hide it until it is redrawn. */
  #veil() {
    this.toggleAttribute("data-waiting", true);
    this.toggleAttribute("data-veiled", true);
  }

  /** The inputs as the reader sees them, for a link. */
  shownInputs() {
    const entries = Object.entries(this.inputs).flatMap(([name, value]) => {
      const [field] = this.#controls.fields(name);
      const narrowed =
        field.type === "range" && !this.#outdated && Number(value) > Number(field.max);
      return field.type === "file" ? [] : [[name, narrowed ? field.value : value]];
    });
    return /** @type {Inputs} */ (Object.fromEntries(entries));
  }

  /** @param {string} name */
  accepts(name) {
    return Object.hasOwn(this.inputs, name) && this.#controls.fields(name)[0].type !== "file";
  }

  /**
   * @param {Inputs} changes
   * @param {{typed?: boolean, fromLink?: boolean}} [how]
   */
  set(changes, { typed = false, fromLink = false } = {}) {
    const names = Object.keys(changes).filter((name) => this.accepts(name));
    if (this.status.state !== "failed") this.status.notify("");
    this.#spread(names, (figure, name) => {
      if (figure.inputs[name] === changes[name]) return false;
      figure.inputs[name] = changes[name];
      if (typed && figure === this) figure.#controls.showValue(name, changes[name]);
      else figure.#controls.write(name, changes[name]);
      if (fromLink) figure.#linked.add(name);
      else figure.#linked.delete(name);
      // Once the reader has a hand in it, a refusal may be their doing and not the link's.
      figure.#linkUnchecked = fromLink;
      return true;
    });
  }

  /**
   * @param {string} input
   * @param {Upload} [upload]
   */
  #setFile(input, upload) {
    this.status.notify("");
    this.#spread([input], (figure) => {
      if (upload) figure.uploads.set(input, upload);
      else if (!figure.uploads.delete(input)) return false;
      showFile(figure.#controls.fields(input)[0], upload);
      return true;
    });
  }

  /**
   * Apply a change here and wherever the input is shared, and redraw what it touched.
   * @param {string[]} names
   * @param {(figure: LiveFigure, name: string) => boolean} change
   */
  #spread(names, change) {
    const shared = names.filter((name) => this.spec.shared.includes(name));
    const others = shared.length ? figuresIn(pageOf(this)).filter((other) => other !== this) : [];
    for (const figure of [this, ...others]) {
      const own =
        figure === this ? names : shared.filter((name) => figure.spec.shared.includes(name));
      if (!own.filter((name) => change(figure, name)).length) continue;
      figure.#outdated = true;
      if (figure.waitsForTouch) figure.#veil();
      else figure.redraw();
      figure.dispatchEvent(new Event("inputs-changed", { bubbles: true }));
    }
  }

  /** @param {Event} event */
  #onEdit(event) {
    const { name } = /** @type {HTMLInputElement} */ (event.target);
    if (!this.accepts(name)) return;
    const [value, before] = [this.#controls.read(name), this.inputs[name]];
    if (value === before || (event.type === "change" && before.includes("\r"))) return;
    this.set({ [name]: value }, { typed: true });
    if (before.includes("\r")) this.status.notify(say("line_endings"));
  }

  /** @param {Event} event */
  #onButton(event) {
    const button = aimedAt(event, "button:not(.figure-output *)")?.dataset;
    if (button?.preset) this.#replace(JSON.parse(button.preset));
    else if (button?.download) this.#download(button.download);
    else if (button?.action === "reset") this.#replace(this.spec.inputs);
    else if (button?.action === "retry") retryAll(pageOf(this));
    else if (button?.action === "stop") {
      cancel(this.#downloader);
      cancel(this);
      this.#fail(say("stopped"));
    }
  }

  /** @param {Inputs} inputs a file input among them loses its file */
  #replace(inputs) {
    for (const input in inputs) if (this.uploads.has(input)) this.#setFile(input);
    this.set(inputs);
  }

  /**
   * @param {object} asker
   * @param {{do: string, name?: string}} request
   * @param {(reply: Reply) => void} onReply
   * @param {boolean} [canWait]
   */
  #ask(asker, request, onReply, canWait) {
    ask(asker, {
      request: { figure: this.spec.figure, inputs: { ...this.inputs }, ...request },
      uploads: [...this.uploads.values()],
      canWait,
      onProgress: (word, share) => this.status.progress(word, share),
      onTrouble: (trouble) => this.#fail(trouble.message),
      onReply: (reply) =>
        reply.error ? this.#fail(say("figure_error", { reason: reply.error })) : onReply(reply),
    });
  }

  /** @param {boolean} [warmUp] the output is already right */
  redraw(warmUp = false) {
    if (warmUp && this.waitsForTouch) return;
    this.#asking = true;
    if (!(warmUp && this.status.state === "live"))
      this.status.state = python.isUp ? "busy" : "starting";
    if (this.status.state === "starting") {
      const nowBusy = () => {
        if (this.#asking && this.status.state === "starting") this.status.state = "busy";
      };
      python.start().then(nowBusy, () => {});
    }
    this.#ask(this, { do: "draw" }, (reply) => this.#show(reply), warmUp);
  }

  /** @param {string} message */
  #fail(message) {
    this.#asking = false;
    this.status.fail(message);
  }

  /** @param {Reply} reply */
  #show({ result, refusal }) {
    if (refusal !== undefined && this.#linkUnchecked && this.#linked.size) {
      for (const figure of figuresIn(pageOf(this))) {
        const defaults = [...figure.#linked].map((name) => [name, figure.spec.inputs[name]]);
        figure.set(Object.fromEntries(defaults));
      }
      this.#linkUnchecked = false;
      this.redraw();
      return this.status.notify(`${say("link_damaged")} ${refusal}`);
    }
    // Half a number is refused on the way to a whole one; the page should not jump for that.
    this.#output.style.minHeight = refusal ? `${Math.min(this.#output.offsetHeight, 480)}px` : "";
    paint(
      this.#output,
      result?.html ?? make("p", { className: "refusal" }, refusal ?? "").outerHTML,
    );
    for (const name in result?.ranges)
      this.#controls.limit(name, result.ranges[name], this.inputs[name]);
    showDownloads(one(this, ".figure-downloads"), result?.downloads ?? []);
    if (this.#outdated) one(this, ".figure-summary").textContent = refusal ?? result.summary;
    this.#asking = this.#outdated = this.#linkUnchecked = false;
    this.removeAttribute("data-veiled");
    this.status.state = "live";
  }

  /** @param {string} name */
  #download(name) {
    this.status.state = python.isUp ? "busy" : "starting";
    this.#ask(this.#downloader, { do: "download", name }, ({ result, refusal }) => {
      if (!this.#asking && this.#outdated) this.redraw();
      else if (!this.#asking) this.status.state = "live";
      if (refusal) this.status.notify(refusal);
      else save(name, result);
    });
  }
}

/**
 * What stopped one figure usually stopped the others.
 * @param {HTMLElement} page
 */
function retryAll(page) {
  for (const figure of figuresIn(page)) {
    if (figure.status.state !== "failed") continue;
    figure.redraw();
    figure.dispatchEvent(new Event("inputs-changed", { bubbles: true }));
  }
}
