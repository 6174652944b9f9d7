// <code-cell>: a notebook's cell, which the reader can edit, and run after the cells before it.
import { say } from "../config.js";
import { all, make, one, pageOf } from "../dom.js";
import { typeset } from "../figure/maths.js";
import { CodeBox } from "./code-box.js";

export class CodeCell extends CodeBox {
  /** @type {CodeCell[]} */
  #cellsSoFar = [];
  /** @type {string[]} the code that the output is of: that of each cell as far as this one */
  #shownFor = [];
  /** @type {string[]} */
  #running = [];
  #note = make("p", { className: "cell-note" });

  connect() {
    const output = one(this, ".cell-output");
    const built = [...output.childNodes];
    /** @type {CodeCell[]} */
    const cells = all(pageOf(this), "code-cell");
    this.#cellsSoFar = cells.slice(0, cells.indexOf(this) + 1);
    const starters = this.#cellsSoFar.map(({ spec }) => spec.starter);
    this.#shownFor = starters;
    output.before(this.#note);
    pageOf(this).addEventListener("edited", () => this.#markEdited());
    this.addEventListener("run", () => {
      this.#running = this.#cellsSoFar.map(({ editor }) => editor.value);
    });
    this.addEventListener("edited", () => {
      if (this.editor.value !== this.spec.starter) this.#open();
    });
    this.addEventListener("restored", () => {
      output.replaceChildren(...built);
      this.#shownFor = starters;
      this.#markEdited();
    });
    one(this, "[data-action=edit]").addEventListener("click", () => this.#open()?.focus());
    super.connect();
    this.#markEdited();
  }

  #markEdited() {
    const isStale = this.#cellsSoFar.some(({ editor }, at) => editor.value !== this.#shownFor[at]);
    this.toggleAttribute("data-edited", isStale);
    const isIgnored =
      this.editor.value !== this.spec.starter &&
      pageOf(this).querySelector("live-figure, live-value");
    const notes = [
      isStale && one(this, ".cell-output").childElementCount && say("output_outdated"),
      isIgnored && say("figures_ignore_edit"),
    ];
    this.#note.textContent = notes.filter(Boolean).join(" ");
  }

  #open() {
    if (this.hasAttribute("data-open")) return undefined;
    this.toggleAttribute("data-open", true);
    const box = this.openBox();
    this.upgradeBox();
    return box;
  }

  /** @param {string} code */
  request(code) {
    /** @type {CodeCell[]} */
    const cells = all(pageOf(this), "code-cell");
    const { program, block } = this.spec;
    const edits = Object.fromEntries(cells.map(({ spec, editor }) => [spec.block, editor.value]));
    return { do: "cell", program: `${program}/${block}`, edits, code };
  }

  /** @type {CodeBox["show"]} */
  show(result, code) {
    if (result.verdict === "passed") this.report("passed", say("cell_ran"));
    else super.show(result, code);
    const output = one(this, ".cell-output");
    output.replaceChildren(...typeset(result.html ?? "", output).childNodes);
    if (result.message) output.append(make("pre", { className: "output error" }, result.message));
    for (const fold of all(this, "details:has(.cell-output)")) fold.toggleAttribute("open", true);
    this.#shownFor = this.#running;
    this.#markEdited();
  }
}
