// A page's inputs. Controls, links and history set them, and figures and values show them.
// There is no DOM in here, so its tests need no browser.

/**
 * @typedef {string | import("./upload.js").Upload} Value
 * @typedef {Record<string, Value>} Values by names of the form FIGURE.control
 * @typedef {{name: string, inputs: Record<string, string>, shared: string[]}} FigureInputs
 */

/**
 * Where a change came from, which decides what follows.
 * - `reader`: a control, or a press on an output. No Undo overwrites it.
 * - `preset`: a preset or Reset. It can be undone.
 * - `link`: it can be undone, and a value that a figure refuses falls back.
 * - `snippet`: an embed's own inputs. Reset returns to them, and a refused one falls back.
 * - `fallback`: the default, in place of such a refused value.
 * - `memory`: what the reader had before. It counts as theirs.
 * - `page`: what the page itself supplies, such as solved code. Reset returns to it.
 * @typedef {"page" | "reader" | "preset" | "link" | "snippet" | "fallback" | "memory"} Source
 * @typedef {{source: Source, origin?: unknown, reason?: string}} Cause
 * @typedef {Cause & {before: Values}} Change `before` has just the inputs that changed
 */

/**
 * @typedef {object} Input
 * @property {string} key its first name
 * @property {string} drawn what the page was drawn with
 * @property {Value} opening what Reset returns to
 * @property {Value} value
 * @property {Source} [source]
 * @property {number} turn
 */

const isReaders = (/** @type {Input} */ { source, value, opening }) =>
  (source === "reader" || source === "memory") && value !== opening;
const isLinked = (/** @type {Input} */ { source }) => source === "link" || source === "snippet";

export class Store {
  /** @type {Map<string, Input>} a shared input has a name for each figure, and its bare name */
  #named = new Map();
  /** @type {Input[]} */
  #inputs = [];
  /** @type {{origin: unknown, before: Values, erased: boolean}[]} */
  #undoable = [];
  /** @type {((change: Change) => void)[]} */
  #views = [];
  /** @type {((wanted: Values) => Values)[]} */
  #rules = [];
  #turn = 0;

  /** @param {FigureInputs[]} figures */
  constructor(figures) {
    for (const { name, inputs, shared } of figures) {
      for (const [control, drawn] of Object.entries(inputs)) {
        const key = `${name}.${control}`;
        const names = shared.includes(control) ? [control, key] : [key];
        const input = this.#named.get(names[0]) ?? {
          key,
          drawn,
          opening: drawn,
          value: drawn,
          turn: 0,
        };
        if (input.key === key) this.#inputs.push(input);
        for (const one of names) this.#named.set(one, input);
      }
    }
  }

  /** @param {string} name */
  #input(name) {
    const input = this.#named.get(name);
    if (!input) throw new Error(`The page has no input ${name}`);
    return input;
  }

  /** @param {string} name */
  has(name) {
    return this.#named.has(name);
  }

  /** @param {string} name */
  get(name) {
    return this.#input(name).value;
  }

  /**
   * The one name by which a change and a snapshot know the input.
   * @param {string} name
   */
  keyOf(name) {
    return this.#input(name).key;
  }

  /** @param {string} name */
  opening(name) {
    return this.#input(name).opening;
  }

  /** @returns {Values} */
  openings() {
    return Object.fromEntries(this.#inputs.map(({ key, opening }) => [key, opening]));
  }

  /** @returns {Values} what differs from the opening values */
  snapshot() {
    const changed = this.#inputs.filter(({ value, opening }) => value !== opening);
    return Object.fromEntries(changed.map(({ key, value }) => [key, value]));
  }

  /** @param {(change: Change) => void} view */
  subscribe(view) {
    this.#views.push(view);
  }

  /** @param {(wanted: Values) => Values} rule gives what must change together with those, by key */
  addRule(rule) {
    this.#rules.push(rule);
  }

  /**
   * @param {Values} values names that the page lacks are passed over
   * @param {Cause} cause
   * @returns {boolean} whether anything changed
   */
  change(values, cause) {
    const { source, origin } = cause;
    const known = Object.entries(values).filter(([name]) => this.has(name));
    const wanted = new Map(known.map(([name, value]) => [this.#input(name), value]));
    if (["snippet", "fallback", "page"].includes(source))
      for (const [input, value] of wanted) input.opening = value;
    const erased = [...wanted].some(([input, value]) => input.value !== value && isReaders(input));
    const before = this.#write(wanted, source);
    if (source === "preset" || source === "link")
      this.#undoable.push({ origin, before: { ...before }, erased });
    const overruled = source === "reader" || source === "memory";
    this.#tell({ ...cause, before }, overruled ? 0 : Infinity);
    return Object.keys(before).length > 0;
  }

  /**
   * @param {Map<Input, Value>} wanted
   * @param {Source} source
   */
  #write(wanted, source) {
    /** @type {Values} */
    const before = {};
    const turn = ++this.#turn;
    for (const rule of source === "fallback" ? [] : this.#rules) {
      const more = rule(Object.fromEntries([...wanted].map(([{ key }, value]) => [key, value])));
      for (const key in more) wanted.set(this.#input(key), more[key]);
    }
    for (const [input, value] of wanted) {
      if (input.value === value) continue;
      before[input.key] = input.value;
      Object.assign(input, { value, source, turn });
    }
    return before;
  }

  /**
   * @param {Change} change
   * @param {number} overruledFrom Undo steps from this one on must leave the changed inputs alone
   */
  #tell(change, overruledFrom) {
    this.#undoable = this.#undoable.filter(({ before }, step) => {
      for (const key in before) {
        const overruled = step >= overruledFrom && key in change.before;
        if (overruled || before[key] === this.get(key)) delete before[key];
      }
      return Object.keys(before).length;
    });
    if (Object.keys(change.before).length) for (const view of this.#views) view(change);
  }

  /**
   * @param {unknown} origin
   * @returns {{erased: boolean} | undefined} whether Undo would bring back the reader's own work
   */
  undoable(origin) {
    const steps = this.#undoable.filter((step) => step.origin === origin);
    return steps.length ? { erased: steps.some((step) => step.erased) } : undefined;
  }

  /** What can be undone, oldest first. `erased` tells that it was the reader's own work. */
  get steps() {
    return this.#undoable;
  }

  /** @param {Store["steps"]} steps those of an earlier visit to the page */
  resume(steps) {
    this.#undoable.unshift(...steps);
  }

  /** @param {unknown} origin its latest change is taken back */
  undo(origin) {
    const at = this.#undoable.findLastIndex((step) => step.origin === origin);
    if (at < 0) return;
    const [{ before }] = this.#undoable.splice(at, 1);
    const wanted = new Map(Object.entries(before).map(([key, value]) => [this.#input(key), value]));
    this.#tell({ source: "memory", origin, before: this.#write(wanted, "memory") }, at);
  }

  /**
   * Those of `names` that hold a link's value, each with what it would fall back to.
   * @param {string[]} names
   * @returns {{defaults: Record<string, string>, untouched: boolean}} once the reader has had a
   *   hand in the others, a refusal may be their doing and not the link's
   */
  linked(names) {
    const inputs = names.map((name) => this.#input(name));
    const suspects = inputs.filter((input) => isLinked(input) && input.value !== input.drawn);
    const since = Math.max(...suspects.map(({ turn }) => turn));
    return {
      defaults: Object.fromEntries(
        names.flatMap((name, at) =>
          suspects.includes(inputs[at]) ? [[name, inputs[at].drawn]] : [],
        ),
      ),
      untouched: inputs.every(({ turn, source }) => turn <= since || source === "fallback"),
    };
  }
}
