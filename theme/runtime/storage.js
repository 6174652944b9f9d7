// A reader's work, on their device. Where storage is denied or full, it lasts for the document.
import { siteRoot } from "./config.js";
import { pageOf } from "./dom.js";

/** @typedef {Record<string, any>} Entry */

/** @type {Map<string, string | null>} what the storage would not take */
const unsaved = new Map();

/** Fires `change` after each write. */
export const entries = new EventTarget();

/**
 * It names no build, so what is stored survives a redeploy. Readers' drafts depend on its form.
 * @param {string} name
 */
export const keyOf = (name) => `tokenlore:1:${siteRoot.pathname}:${name}`;

/**
 * @param {string} name
 * @returns {Entry}
 */
export function readEntry(name) {
  try {
    const json = unsaved.has(name) ? unsaved.get(name) : localStorage.getItem(keyOf(name));
    return { ...JSON.parse(json ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {Entry} entry an empty one is removed
 */
export function writeEntry(name, entry) {
  const json = Object.keys(entry).length ? JSON.stringify(entry) : null;
  try {
    if (json) localStorage.setItem(keyOf(name), json);
    else localStorage.removeItem(keyOf(name));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, json);
  }
  entries.dispatchEvent(new Event("change"));
}

/** @returns {Record<string, Entry>} the site's, by name */
export function allEntries() {
  const [prefix, names] = [keyOf(""), [...unsaved.keys()]];
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(prefix)) names.push(key.slice(prefix.length));
  } catch {}
  const found = names.map((name) => [name, readEntry(name)]);
  return Object.fromEntries(found.filter(([, entry]) => Object.keys(entry).length));
}

/**
 * @param {Element} element
 * @param {string} id
 */
export function stored(element, id) {
  const name = `${pageOf(element).dataset.page}:${id}`;
  return {
    read: () => readEntry(name),
    /** @param {Entry} changes */
    update: (changes) => writeEntry(name, { ...readEntry(name), ...changes, time: Date.now() }),
  };
}
