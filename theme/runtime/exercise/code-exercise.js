// <code-exercise>: code for the reader to write, and the author's checks of it.
import { say } from "../config.js";
import { one, whenNear } from "../dom.js";
import { CodeBox } from "./code-box.js";

export class CodeExercise extends CodeBox {
  /** The last code that passed the checks. */
  get passed() {
    const { passed } = this.memory.read();
    return typeof passed === "string" ? passed : undefined;
  }

  connect() {
    super.connect();
    this.openBox();
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    super.wake(signal);
    let { passed } = this;
    const onStorage = () => {
      if (passed !== this.passed) this.dispatchEvent(new Event("solved", { bubbles: true }));
      ({ passed } = this);
    };
    this.addEventListener("solved", () => ({ passed } = this), { signal });
    addEventListener("storage", onStorage, { signal });
    whenNear(this, () => this.upgradeBox(), signal);
  }

  /** @type {CodeBox["report"]} */
  report(state, verdict) {
    super.report(state, verdict);
    this.#detail({});
  }

  /** @param {{output?: string, message?: string}} details */
  #detail({ output = "", message = "" }) {
    one(this, ".exercise-message").textContent = message;
    one(this, ".exercise-output").textContent = output;
  }

  /** @param {string} code */
  request(code) {
    return { do: "attempt", code, checks: this.spec.checks };
  }

  /** @type {CodeBox["show"]} */
  show(result, code) {
    super.show(result, code);
    this.#detail(result);
    if (result.verdict !== "passed") return;
    if (this.editor.value !== code) this.report("idle", say("code_changed"));
    this.toggleAttribute("solved", true);
    this.memory.update({ solved: true, passed: code, version: this.spec.version });
    this.dispatchEvent(new Event("solved", { bubbles: true }));
  }
}
