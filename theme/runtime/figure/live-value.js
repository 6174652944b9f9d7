// <live-value>: a value in the prose that follows the page's shared inputs.
import { forPython } from "../inputs/upload.js";
import { ask, forget } from "../python/queue.js";
import { typeset } from "./maths.js";

export class LiveValue extends HTMLElement {
  /** @type {{module: string, expression: string, inputs: Record<string, string>}} */
  #call = JSON.parse(this.dataset.call ?? "");
  /** @type {import("../inputs/store.js").Store} set by `connect` */
  #store = /** @type {any} */ (undefined);
  /** @type {unknown[]} the inputs that the value shown, or on its way, is for */
  #for = Object.values(this.#call.inputs);
  #awake = false;

  /** @param {import("../inputs/store.js").Store} store */
  connect(store) {
    this.#store = store;
    store.subscribe(() => this.#awake && this.#follow());
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    this.#awake = true;
    this.#follow();
    signal.addEventListener("abort", () => {
      this.#awake = false;
      forget(this);
      if (this.getAttribute("state") === "busy") this.#for = [];
    });
  }

  retry() {
    this.#follow();
  }

  #follow() {
    const names = Object.keys(this.#call.inputs);
    const now = names.map((name) => this.#store.get(name));
    if (now.every((one, index) => one === this.#for[index])) return;
    this.#for = now;
    this.setAttribute("state", "busy");
    const { inputs, uploads } = forPython(
      Object.fromEntries(names.map((name, at) => [name, now[at]])),
    );
    ask(this, {
      request: { ...this.#call, do: "evaluate", inputs },
      uploads,
      onProgress() {},
      onTrouble: (trouble) => this.#fail(trouble.message),
      onReply: ({ result, refusal, error }) => {
        if (!result) return this.#fail(refusal ?? error ?? "");
        this.replaceChildren(...typeset(result.html, this).childNodes);
        this.removeAttribute("title");
        this.setAttribute("state", "live");
      },
    });
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#for = [];
    this.textContent = "?";
    this.title = reason;
    this.setAttribute("state", "failed");
  }
}
