// The file of "Download my work", and how it joins the work on this device. There is no DOM in here.
// The page and `tokenlore results` both read it with this.

const FORMAT = "tokenlore-work";
const VERSION = 1;
export const MOST_BYTES = 5_000_000;
/** The entry that has the name that the reader typed. The others are called LESSON:ID. */
export const READER = ":reader";

/**
 * @typedef {import("../storage.js").Entry} Entry
 * @typedef {Record<string, Entry>} Work
 * @typedef {{title: string, url: string}} SiteName
 * @typedef {{word: string, values?: Record<string, string>}} Refusal see words.toml
 */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isSwitch = (/** @type {unknown} */ value) => typeof value === "boolean";
const isTexts = (/** @type {unknown} */ value) => [value].flat().every(isText);
/** @type {(value: any) => boolean} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Record<string, (value: unknown) => boolean>} */
const FIELDS = {
  time: Number.isFinite,
  version: isText,
  answer: isTexts,
  first: isTexts,
  revealed: isSwitch,
  decimalMark: isText,
  draft: isText,
  solved: isSwitch,
  title: isText,
  section: isText,
  anchor: isText,
};

/**
 * Code that has passed is run by figures unasked. From a file, it is only a draft.
 * @param {Entry} entry
 * @returns {Entry}
 */
function portable({ passed, ...entry }) {
  const whole = { ...entry, draft: entry.draft ?? passed };
  const known = Object.keys(FIELDS).map((field) => [field, Reflect.get(whole, field)]);
  return Object.fromEntries(known.filter(([, value]) => value !== undefined));
}

/**
 * @param {Work} work
 * @param {SiteName} site
 */
export function writeWork({ [READER]: reader, ...work }, { title, url }) {
  const entries = Object.keys(work)
    .sort()
    .map((name) => [name, portable(work[name])]);
  const head = { format: FORMAT, version: VERSION, site: { title, url }, name: reader?.name ?? "" };
  return `${JSON.stringify({ ...head, work: Object.fromEntries(entries) }, null, 1)}\n`;
}

/**
 * @param {string} text
 * @param {SiteName} site its hosted pages and its single file agree on this
 * @returns {{work: Work, refusal?: undefined} | {refusal: Refusal}}
 */
export function readWork(text, site) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return { refusal: { word: text.includes(FORMAT) || !text ? "work_damaged" : "work_unknown" } };
  }
  if (file?.format !== FORMAT) return { refusal: { word: "work_unknown" } };
  if (file.version > VERSION) return { refusal: { word: "work_too_new" } };
  const { version, site: its, name, work } = file;
  /** @param {[string, Entry]} named */
  const isSound = ([name, entry]) =>
    /.:./.test(name) &&
    isTable(entry) &&
    Object.entries(FIELDS).every(([field, fits]) => !(field in entry) || fits(entry[field]));
  const hasHead = version === VERSION && [name, its?.title, its?.url].every(isText);
  if (!(hasHead && isTable(work) && Object.entries(work).every(isSound)))
    return { refusal: { word: "work_damaged" } };
  if (its.title !== site.title && !(its.url && its.url === site.url))
    return { refusal: { word: "work_foreign", values: { title: its.title.slice(0, 80) } } };
  const entries = Object.entries(work).map(([one, entry]) => [
    one,
    portable({ ...entry, passed: undefined }),
  ]);
  return { work: Object.fromEntries([...entries, ...(name ? [[READER, { name }]] : [])]) };
}

/** @param {Entry} entry what would be lost with it */
function substance(entry) {
  const { answer, draft } = portable(entry);
  return JSON.stringify(answer ?? draft ?? entry.name);
}

/**
 * @param {Work} mine
 * @param {Work} theirs
 * @returns {{newer: string[], changes: (takesOlder: boolean) => Work}} `newer` names the work on this
 *   device that differs from the file's, and is not known to be older
 */
export function merge(mine, theirs) {
  const isOlder = (/** @type {string} */ name) => (mine[name].time ?? Infinity) < theirs[name].time;
  const newer = Object.keys(theirs).filter((name) => {
    const both = [mine[name] ?? {}, theirs[name]].map(substance);
    return both.every(Boolean) && both[0] !== both[1] && !isOlder(name);
  });

  /** @type {(name: string, takesOlder: boolean) => Entry} */
  function merged(name, takesOlder) {
    const [own, other] = [mine[name], theirs[name]];
    if (!own) return other;
    const [earlier, later] = isOlder(name) ? [own, other] : [other, own];
    const [loser, winner] = takesOlder && newer.includes(name) ? [own, other] : [earlier, later];
    if (own.version && other.version && own.version !== other.version) return winner;
    // A first try stays the first, and what was solved stays solved.
    return { ...loser, ...winner, ...("first" in earlier && { first: earlier.first }) };
  }

  return {
    newer,
    changes: (takesOlder) =>
      Object.fromEntries(Object.keys(theirs).map((name) => [name, merged(name, takesOlder)])),
  };
}
