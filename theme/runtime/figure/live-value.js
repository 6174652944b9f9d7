// <live-value>: a value in the prose that follows the page's shared inputs.
import { say } from "../config.js";
import { holdTo } from "../inputs/positions.js";
import { forPython } from "../inputs/upload.js";
import { ask, forget, python } from "../python/queue.js";
import { typeset } from "./maths.js";
import { Recording } from "./recording.js";

export class LiveValue extends HTMLElement {
  /** @type {{name: string, expression: string, inputs: Record<string, string>}} */
  #call = JSON.parse(this.dataset.call ?? "");
  /** @type {import("../inputs/store.js").Store} set by `connect` */
  #store = /** @type {any} */ (undefined);
  /** @type {unknown[]} the inputs that the value shown, or on its way, is for */
  #for = Object.values(this.#call.inputs);
  #awake = false;
  /** @type {Recording} set by `connect` */
  #recording = /** @type {any} */ (undefined);

  /** @param {import("../inputs/store.js").Store} store */
  connect(store) {
    this.#store = store;
    this.#recording = new Recording(this, this.#call.name);
    for (const [name, positions] of Object.entries(this.#recording.positions))
      holdTo(store, name, positions);
    store.subscribe(() => this.#awake && this.#follow());
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    this.#awake = true;
    this.#recording.load();
    this.#follow();
    signal.addEventListener("abort", () => {
      this.#awake = false;
      forget(this);
      if (this.getAttribute("state") === "busy") this.#for = [];
    });
  }

  retry() {
    this.#recording.retry();
    this.#follow();
  }

  #follow() {
    const names = Object.keys(this.#call.inputs);
    const now = names.map((name) => this.#store.get(name));
    if (now.every((one, index) => one === this.#for[index])) return;
    this.#for = now;
    this.setAttribute("state", "busy");
    this.#answer(Object.fromEntries(names.map((name, at) => [name, now[at]])));
  }

  /** @param {import("../inputs/store.js").Values} values */
  #answer(values) {
    const [asked, recording] = [this.#for, this.#recording];
    const found = recording.find(values);
    if (found instanceof Promise)
      found.then(() => this.#for === asked && this.#awake && this.#answer(values));
    if (found && !(found instanceof Promise)) {
      forget(this);
      this.#show(found);
    } else if (found && !python.isReady) forget(this);
    else if (!recording.isAlone)
      ask(this, {
        request: { ...this.#call, do: "evaluate", inputs: forPython(values).inputs },
        uploads: forPython(values).uploads,
        onProgress() {},
        onTrouble: (trouble) => this.#fail(trouble.message),
        onReply: (reply) => this.#show(reply),
      });
    else if (!found) this.#fail(recording.trouble?.message ?? say("not_recorded"));
  }

  /** @param {import("../python/python.js").Reply} reply */
  #show({ result, refusal, error }) {
    if (!result) return this.#fail(refusal ?? error ?? "");
    this.replaceChildren(...typeset(result.html, this).childNodes);
    this.removeAttribute("title");
    this.setAttribute("state", "live");
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#for = [];
    this.textContent = "?";
    this.title = reason;
    this.setAttribute("state", "failed");
  }
}
