// The search engine, loaded on first use.
import MiniSearch from "minisearch";

/**
 * @typedef {{page: string, at: string, title: string, heading: string, text: string, html?: string, summary?: string, number?: string}} Passage
 * @typedef {Passage & {terms: string[]}} Hit
 */

// Chinese and Japanese put no spaces between words, so each character counts as one.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const HYPHENATED = /[\p{L}\p{N}]+(?:[-‑_.][\p{L}\p{N}]+)+/gu;
// What makes a search a question. It says nothing of the answer.
const ASKING =
  /^(an?|and|are|can|do|does|for|from|how|i|in|is|it|my|of|or|the|to|vs|what|when|where|which|who|why|with)$/i;
const [STEM, STEM_MARK] = [5, "~"];
// What the very word adds to its stem.
const EXACT = 0.6;
// A page's second passage, and each one after it, makes way for the best of other pages.
const NEXT_OF_A_PAGE = 0.5;

/** @type {(text: string) => string[]} */
const wordsIn = (text) => text.replace(UNSPACED, " $& ").match(WORD) ?? [];

/**
 * A name such as UTF-8 is also found without its hyphen.
 * @param {string} text
 */
const termsIn = (text) => [
  ...wordsIn(text),
  ...(text.match(HYPHENATED) ?? []).map((name) => name.match(WORD)?.join("") ?? ""),
];

/**
 * A word, and its first letters. Those stand for all its forms in any language, as "count" does
 * for counts, counter and counting.
 * @param {string} term
 */
function formsOf(term) {
  const word = term
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  const stem = word.replace(/(?<=.{3}[^s])s$/, "").slice(0, STEM);
  return [word, ...(/^\p{L}{4,}$/u.test(word) ? [STEM_MARK + stem] : [])];
}

/**
 * @param {Passage[]} passages
 * @param {string} lessonName as in "Lesson {number}"
 * @returns {Promise<(query: string) => Hit[]>}
 */
export async function index(passages, lessonName) {
  const engine = new MiniSearch({
    fields: ["title", "summary", "heading", "text"],
    tokenize: termsIn,
    processTerm: formsOf,
    searchOptions: {
      tokenize: wordsIn,
      boost: { title: 4, summary: 3, heading: 3 },
      // A word that is long enough is found by its stem, however it ends.
      prefix: (term) => (term.match(/\p{L}+$/u)?.[0].length ?? 0) < STEM,
      boostTerm: (term) => (term.startsWith(STEM_MARK) ? 1 : EXACT),
      weights: { prefix: 0.8, fuzzy: 0.3 },
      fuzzy: (term) => term.length > 5 && !term.startsWith(STEM_MARK) && 1,
    },
  });
  await engine.addAllAsync(
    passages.map((passage, id) => ({ ...passage, id })),
    { chunkSize: 50 },
  );

  /** @param {string} query no word index knows signs such as ## */
  function asTyped(query) {
    if (!/[^\p{L}\p{M}\p{N}\s]/u.test(query)) return [];
    const sought = query.toLowerCase();
    const counted = passages.map(({ heading, text }, id) => {
      const count = `${heading} ${text}`.toLowerCase().split(sought).length - 1;
      return { id, count, terms: [query] };
    });
    return counted.filter(({ count }) => count).sort((a, b) => b.count - a.count);
  }

  /** @param {string} query such as "lesson 5" */
  function byNumber(query) {
    const [number] = query.match(/\d+(\.\d+)*/) ?? [];
    const said = wordsIn(query.replace(`${number}`, " ").toLowerCase());
    const names = ["lesson", "chapter", ...wordsIn(lessonName.toLowerCase())];
    const id = passages.findIndex((one) => number && one.number === number.replace(/^0+\B/, ""));
    return id >= 0 && said.every((word) => names.includes(word)) ? [{ id, terms: [query] }] : [];
  }

  /** @param {string} query it seldom uses just the words of its answer, so any of them will do */
  function byWords(query) {
    const words = wordsIn(query);
    const telling = words.filter((word) => !ASKING.test(word));
    /** @type {Map<number, {id: number, score: number, count: number, terms: string[]}>} */
    const found = new Map();
    for (const word of new Set(telling.length ? telling : words)) {
      for (const { id, score, terms, queryTerms } of engine.search(word)) {
        const hit = found.get(id) ?? {
          id,
          score: 0,
          count: 0,
          terms: /** @type {string[]} */ ([]),
        };
        // The engine rewards each form that matches, though they are all one word.
        hit.score += score / queryTerms.length;
        hit.count++;
        hit.terms.push(...terms.map((term) => term.replace(STEM_MARK, "")));
        found.set(id, hit);
      }
    }
    const hits = [...found.values()].map((hit) => ({ ...hit, score: hit.score * hit.count }));
    /** @type {Map<string, number>} */
    const weights = new Map();
    for (const hit of hits.sort((a, b) => b.score - a.score)) {
      const weight = weights.get(passages[hit.id].page) ?? 1;
      hit.score *= weight;
      weights.set(passages[hit.id].page, weight * NEXT_OF_A_PAGE);
    }
    return hits.sort((a, b) => b.score - a.score);
  }

  return (query) => {
    /** @type {Map<number, Hit>} */
    const hits = new Map();
    for (const { id, terms } of [...byNumber(query), ...asTyped(query.trim()), ...byWords(query)])
      if (!hits.has(id)) hits.set(id, { ...passages[id], terms });
    return [...hits.values()];
  };
}

Object.assign(document.currentScript ?? {}, { offered: index });
