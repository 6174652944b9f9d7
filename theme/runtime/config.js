// What the builder tells the page: see Page.config in site_builder/writers/page.py.

/**
 * @typedef {object} Config
 * @property {string} root the site's root, relative to the page
 * @property {string} url the site's public address, if it has one
 * @property {Record<string, [path: string, size: number]>} files
 * @property {string[]} packages the small archives among the files that the page's figures import
 * @property {Record<string, string[]>} [large] the other archives and heavy data, by the figure that needs them
 * @property {string[]} [readersPackages] those that exercises and cells import
 * @property {Record<string, string[]>} [requires] what must reach Python together with an archive
 * @property {Record<string, string>} modules the Python that came with the page, by file
 * @property {Record<string, {files: string[], isComplete?: true, isAlone?: true, positions?: Record<string, string[]>}>} [recordings] by PAGE/NAME
 * @property {string} [build] changes whenever a redeploy changes what pages ask for
 * @property {string} download the name of the site's offline file, if it has one
 * @property {Record<string, string>} words
 * @property {Record<string, string>} [macros] for the formulas that the page draws
 * @property {boolean} [embed]
 * @property {boolean} [singleFile]
 */

/**
 * @param {Document} page
 * @returns {Config | undefined}
 */
export function configOf(page) {
  try {
    return JSON.parse(page.getElementById("tokenlore.config")?.textContent ?? "");
  } catch {
    return undefined;
  }
}

/** The present page's. */
export let config = /** @type {Config} */ (configOf(document));

/** @param {Document} page the next one. Files that are on their way stay known */
export function takeConfig(page) {
  const next = configOf(page) ?? config;
  config = { ...next, files: { ...config.files, ...next.files } };
}

export const PYTHON = [":worker", ":wasm", ":stdlib", ":code"];

/** The files that the figures' Python starts from on this page. */
export const partsOfPython = () => (config.files[":wasm"] ? [...PYTHON, ...config.packages] : []);

/** @param {string[]} names */
export const bytesOf = (names) => names.reduce((sum, name) => sum + config.files[name][1], 0);

/** A figure whose packages are larger waits for a touch, and says what it will fetch. */
export const HEAVY_BYTES = 5e6;

export const siteRoot = new URL(config.singleFile ? location.pathname : config.root, location.href);

/** @param {string} name a key of `config.files` */
export const addressOf = (name) => new URL(config.files[name][0], siteRoot).href;

/** @param {{href: string}} url */
export const withoutFragment = ({ href }) => href.split("#")[0];

/**
 * @param {string} word
 * @param {Record<string, string | number>} [values]
 */
export function say(word, values = {}) {
  return config.words[word].replace(/\{(\w+)\}/g, (whole, name) =>
    (values[name] ?? whole).toLocaleString(),
  );
}

/** An error whose message is fit for the reader. */
export class Trouble extends Error {
  /**
   * @param {string} word
   * @param {Record<string, string | number>} [values]
   */
  constructor(word, values) {
    super(say(word, values));
    this.word = word;
  }
}

/** @param {unknown} error */
export function asTrouble(error) {
  return error instanceof Trouble ? error : new Trouble("start_failed", { reason: String(error) });
}
