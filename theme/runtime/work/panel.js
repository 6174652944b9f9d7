// <reader-work>: the reader's name, Download my work, Load my work and Clear.
import { asTrouble, say } from "../config.js";
import { aimedAt, all, make, one, pageOf } from "../dom.js";
import { saveFile } from "../figure/downloads.js";
import * as tab from "../router/tab.js";
import { allEntries, readEntry, writeEntry } from "../storage.js";
import { MOST_BYTES, merge, READER, readWork, writeWork } from "./file.js";
import { forgetPlace, hasPractice, notePlace, practice } from "./progress.js";

/**
 * @typedef {import("./file.js").Work} Work
 * @typedef {{text: string, before: Work, after: Work}} Replacement
 */

/** @param {Work} changes an empty entry is removed */
function write(changes) {
  for (const name in changes) writeEntry(name, changes[name]);
  // Quizzes, editors and figures then look again, as when another tab has written.
  dispatchEvent(new Event("storage"));
}

const emptied = () => Object.fromEntries(Object.keys(allEntries()).map((name) => [name, {}]));

export class ReaderWork extends HTMLElement {
  /** @type {HTMLInputElement} */
  #name = one(this, "[name=reader]");
  /** @type {HTMLInputElement} */
  #file = one(this, "[type=file]");

  connect() {
    this.hidden = !hasPractice();
    this.#name.addEventListener("input", () => {
      const name = this.#name.value.trim();
      writeEntry(READER, name ? { name } : {});
    });
    /** @param {unknown} error */
    const fail = (error) => this.#tell(asTrouble(error).message);
    this.#file.addEventListener("change", () => this.#load().catch(fail));
    this.addEventListener("click", (event) => {
      const action = aimedAt(event, "[data-work]")?.dataset.work;
      if (action === "download") this.#download().catch(fail);
      if (action === "load") this.#file.click();
      if (action === "clear") this.#clear();
    });
  }

  /** @param {AbortSignal} signal */
  wake(signal) {
    const showName = () => {
      this.#name.value = readEntry(READER).name ?? "";
    };
    showName();
    addEventListener("storage", showName, { signal });
    this.#offerUndo();
  }

  /**
   * @param {string} text
   * @param {Record<string, () => void>} [choices] by their words
   */
  #tell(text, choices = {}) {
    const row = one(this, ".work-choices");
    const hadFocus = row.contains(document.activeElement);
    one(this, "[role=status]").textContent = text;
    row.replaceChildren(
      ...Object.entries(choices).map(([word, onclick]) =>
        make("button", { type: "button", onclick }, say(word)),
      ),
    );
    if (this.matches(":hover, :focus-within")) row.scrollIntoView({ block: "nearest" });
    if (hadFocus) [...all(row, "button"), one(this, "[data-work=load]")][0].focus();
  }

  async #download() {
    notePlace(pageOf(this));
    const site = await practice();
    const blob = new Blob([writeWork(allEntries(), site)], { type: "application/json" });
    const words = `${site.title} ${this.#name.value}`.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["work"];
    saveFile(`${words.join("-")}.json`, blob);
  }

  async #load() {
    const [file] = this.#file.files ?? [];
    if (!file) return;
    const { name } = file;
    const text = file.size > MOST_BYTES ? "{}" : await file.text().catch(() => "");
    this.#file.value = "";
    const read = readWork(text, await practice());
    if (read.refusal) return this.#tell(say(read.refusal.word, { name, ...read.refusal.values }));
    /** @param {boolean} takesOlder */
    const take = (takesOlder) =>
      this.#replace(
        merge(allEntries(), read.work).changes(takesOlder),
        say("work_loaded", { name }),
      );
    const { newer } = merge(allEntries(), read.work);
    if (!newer.length) return take(false);
    const isAnothers = newer.includes(READER);
    const values = { name, count: newer.length, reader: read.work[READER]?.name };
    // Two people's answers must not end up under one's name.
    const takeAlone = () =>
      this.#replace({ ...emptied(), ...read.work }, say("work_loaded", { name }));
    const cancel = () => this.#offerUndo();
    if (isAnothers) this.#tell(say("work_of_another", values), { use_file: takeAlone, cancel });
    else {
      const choices = { keep_newer: () => take(false), use_file: () => take(true), cancel };
      this.#tell(say("work_is_older", values), choices);
    }
  }

  #clear() {
    forgetPlace(pageOf(this));
    this.#replace(emptied(), say("work_cleared"));
  }

  /**
   * @param {Work} changes
   * @param {string} text
   */
  #replace(changes, text) {
    /** @returns {Work} */
    const now = () => Object.fromEntries(Object.keys(changes).map((one) => [one, readEntry(one)]));
    const before = now();
    write(changes);
    const after = now();
    // A second press must not take the place of the first one's Undo.
    const isNews = JSON.stringify(before) !== JSON.stringify(after);
    if (isNews) tab.keep("replaced-work", { text, before, after });
    this.#offerUndo(text);
  }

  /** @param {string} [text] */
  #offerUndo(text) {
    /** @type {Replacement | null} */
    const last = tab.recall("replaced-work");
    if (!last) return this.#tell(text ?? "");
    const undo = () => {
      // What the reader has done since stays.
      const untouched = Object.entries(last.before).filter(
        ([name]) => JSON.stringify(readEntry(name)) === JSON.stringify(last.after[name]),
      );
      write(Object.fromEntries(untouched));
      tab.keep("replaced-work", null);
      this.#tell(say("work_restored"));
    };
    this.#tell(text ?? last.text, { undo });
  }
}
