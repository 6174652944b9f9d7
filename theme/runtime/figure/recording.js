// The answers that the build drew ahead, for one figure or value. They are a source of replies beside
// Python. site_builder/execution/recording/parts.py has the format.
import { config, say, Trouble } from "../config.js";
import { pageOf } from "../dom.js";
import { decodeBase64, loadData, unpack } from "../payload.js";

/**
 * @typedef {import("../python/python.js").Reply} Reply
 * @typedef {import("../inputs/store.js").Values} Values
 * @typedef {{values: Record<string, (string | number)[]>, later: string[][], isSeparable: boolean}} Index
 */

const PLAIN_NUMBER = /^(?=.{1,15}$)-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

/** @type {Map<string, Promise<Record<string, string>>>} one file holds the first parts of a page */
const arriving = new Map();

/** @param {string} file */
function partsIn(file) {
  const parts = arriving.get(file) ?? loadData(file).finally(() => arriving.delete(file));
  arriving.set(file, parts);
  return parts;
}

export class Recording {
  #name;
  #entry;
  /** @type {Index | undefined} */
  #index;
  /** @type {Map<string, Reply>} by state */
  #replies = new Map();
  /** @type {Map<number, Promise<void>>} */
  #loading = new Map();
  /** @type {Set<number>} the parts that have come, or have failed to */
  #settled = new Set();
  /** @type {Trouble | undefined} why a part is missing */
  trouble;

  /**
   * @param {HTMLElement} element
   * @param {string} name
   */
  constructor(element, name) {
    this.#name = name;
    this.#entry = config.recordings?.[`${pageOf(element).dataset.page}/${name}`];
    if (this.#entry?.files.length === 0) this.trouble = new Trouble("being_recorded");
  }

  get exists() {
    return Boolean(this.#entry);
  }

  /** It has more than the opening picture. */
  get hasExamples() {
    return Object.values(this.#index?.values ?? {}).some((known) => known.length > 1);
  }

  /** It has every answer that the controls can ask for. */
  get isComplete() {
    return Boolean(this.#entry?.isComplete) && !this.trouble;
  }

  /** There is no Python behind it. */
  get isAlone() {
    return Boolean(this.#entry && (this.#entry.isAlone || !config.files[":wasm"]));
  }

  /** For each slider that offers only these values. */
  get positions() {
    return this.#entry?.positions ?? {};
  }

  /** Never rejects. */
  load(part = 0) {
    const loading = this.#loading.get(part) ?? this.#fetch(part);
    this.#loading.set(part, loading);
    return loading;
  }

  /** @param {number} part */
  async #fetch(part) {
    const file = this.#entry?.files[part];
    try {
      if (!file) return;
      const packed = decodeBase64((await partsIn(file))[this.#name]);
      const { replies, ...index } = JSON.parse(new TextDecoder().decode(await unpack(packed)));
      if (!part) this.#index = index;
      for (const state in replies) this.#replies.set(state, replies[state]);
    } catch (error) {
      const damaged = new Trouble("load_damaged", { file: say("part_of_page") });
      this.trouble = error instanceof Trouble ? error : damaged;
    } finally {
      this.#settled.add(part);
    }
  }

  /** Nearest first. */
  async loadAll() {
    for (const part of this.#entry?.files.keys() ?? []) await this.load(part);
  }

  /** Lets the parts that failed be fetched again. */
  retry() {
    if (!this.trouble || !this.#entry?.files.length) return;
    this.trouble = undefined;
    this.#loading.clear();
    this.#settled.clear();
  }

  /**
   * @param {string} control
   * @param {unknown} value
   * @returns {number} its place among those recorded, or -1
   */
  placeOf(control, value) {
    const known = this.#index?.values[control] ?? [];
    if (typeof value !== "string") return -1;
    const place = known.indexOf(value);
    return place < 0 && PLAIN_NUMBER.test(value) ? known.indexOf(Number(value)) : place;
  }

  /**
   * @param {Values} inputs
   * @returns {Reply | Promise<void> | undefined} a promise if it cannot tell until a part has come
   */
  find(inputs) {
    if (!this.#entry?.files.length) return undefined;
    if (!this.#index) return this.#settled.has(0) ? undefined : this.load();
    const { values, later, isSeparable } = this.#index;
    const places = Object.keys(values).map((control) => this.placeOf(control, inputs[control]));
    if (places.includes(-1)) return undefined;
    const state = isSeparable ? "" : places.join();
    if (this.#replies.has(state)) return this.#replies.get(state);
    const part = 1 + later.findIndex((states) => states.includes(state));
    return part && !this.#settled.has(part) ? this.load(part) : undefined;
  }
}
