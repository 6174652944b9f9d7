// What an exercise and a cell share: an editor, Run and Stop, and a draft that is kept.
import { asTrouble, say } from "../config.js";
import { aimedAt, make, one } from "../dom.js";
import { Notice } from "../notice.js";
import { loadScript, once } from "../payload.js";
import { stored } from "../storage.js";
import { attempt, MEGABYTES, stopAttempt } from "./runner.js";

/**
 * @typedef {{value: string, destroy?: () => void}} Editor
 * @typedef {import("./runner.js").Attempt} Attempt
 * @typedef {"idle" | "running" | "passed" | "failed"} State
 */

const editorScript = once(() => loadScript(":editor"));

export class CodeBox extends HTMLElement {
  /** @type {{name: string, starter: string, seconds: number} & Record<string, any>} */
  spec = JSON.parse(this.dataset.spec ?? "");
  memory = stored(this, `${this.localName.replace("code-", "")}-${this.spec.name}`);
  /** @type {Editor} */
  editor = { value: this.spec.starter };
  /** @type {string | undefined} the draft as this tab last read or wrote it */
  #stored;
  #turn = 0;
  #notice = new Notice();

  connect() {
    this.takeDraft();
    this.addEventListener("click", (event) => {
      const button = aimedAt(event, "[data-action]");
      if (button?.dataset.action === "run") this.#run();
      if (button?.dataset.action === "stop" && this.is("running")) stopAttempt();
      if (button?.dataset.action === "reset") this.#reset(button);
    });
    // A tab that was frozen has missed the news of a draft.
    this.addEventListener("focusin", () => this.takeDraft());
    const runOnShortcut = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#run();
    };
    this.addEventListener("keydown", runOnShortcut, { capture: true });
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    this.takeDraft();
    addEventListener("storage", () => this.takeDraft(), { signal });
    signal.addEventListener("abort", () => {
      stopAttempt(); // Which gives its worker's memory back.
      if (!this.isConnected) this.editor.destroy?.();
    });
  }

  /** @param {State} state */
  is(state) {
    return this.getAttribute("state") === state;
  }

  /** A plain box serves until the editor arrives, and for good if it never does. */
  openBox() {
    const { value } = this.editor;
    const box = make("textarea", { value, spellcheck: false, autocapitalize: "off", wrap: "off" });
    box.setAttribute("aria-label", say("your_code"));
    box.addEventListener("input", () => this.#onEdit());
    box.rows = value.split("\n").length;
    one(this, ".exercise-editor").replaceChildren(box);
    this.editor = box;
    return box;
  }

  async upgradeBox() {
    const replace = /** @type {typeof import("../../entries/editor.js").replaceWithEditor} */ (
      await editorScript().catch(() => {})
    );
    if (replace && this.isConnected && this.editor instanceof HTMLTextAreaElement)
      this.editor = replace(this.editor, () => this.#onEdit());
  }

  /** Shows what another tab has written, so that this one cannot overwrite it with older code. */
  takeDraft() {
    const { draft, solved } = this.memory.read();
    this.toggleAttribute("solved", solved === true);
    const code = typeof draft === "string" ? draft : this.spec.starter;
    if (code === this.#stored) return;
    this.#stored = code;
    this.#write(code);
  }

  /** @param {string} code */
  #write(code) {
    this.editor.value = code;
    this.#onEdit();
  }

  #onEdit() {
    const { value } = this.editor;
    this.#notice.hide();
    this.querySelector(".exercise-editor")?.setAttribute("data-code", value); // For print.css.
    // A failure's message stays, as the reader is working from it.
    if (this.is("passed")) this.report("idle", "");
    this.dispatchEvent(new Event("edited", { bubbles: true }));
    if (value === this.#stored) return;
    this.memory.update({ draft: value === this.spec.starter ? undefined : value });
    this.#stored = value;
  }

  /** @param {HTMLElement} button */
  #reset(button) {
    const { value } = this.editor;
    if (!this.is("running")) this.report("idle", "");
    this.dispatchEvent(new Event("restored"));
    if (value === this.spec.starter) return;
    this.#write(this.spec.starter);
    this.#notice.show(button, say("was_reset"), { undo: () => this.#write(value) });
  }

  /**
   * @param {State} state
   * @param {string} verdict
   */
  report(state, verdict) {
    this.setAttribute("state", state);
    one(this, "[data-action=stop]").setAttribute("aria-disabled", String(state !== "running"));
    one(this, ".exercise-verdict").textContent = verdict;
  }

  /**
   * @param {string} code
   * @returns {object} what Python is asked
   */
  request(code) {
    return { code };
  }

  /**
   * @param {Attempt} result
   * @param {string} _code what was run, which may since have been edited
   */
  show({ verdict }, _code) {
    const text = say(`verdict_${verdict}`, { seconds: this.spec.seconds, megabytes: MEGABYTES });
    this.report(verdict === "passed" ? "passed" : "failed", text);
  }

  async #run() {
    const turn = ++this.#turn;
    const code = this.editor.value;
    this.dispatchEvent(new Event("run"));
    /** @param {string} text */
    const onProgress = (text) => this.report("running", text);
    onProgress(say("starting_python"));
    try {
      const result = await attempt(this.request(code), this.spec.seconds, onProgress);
      if (turn === this.#turn) this.show(result, code);
    } catch (error) {
      if (turn === this.#turn) this.report("failed", asTrouble(error).message);
    }
  }
}
