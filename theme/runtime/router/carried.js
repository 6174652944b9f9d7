// Inputs that follow the reader from lesson to lesson: those that a figure lists in `:carry:`.
import { figuresIn } from "../figure/live-figure.js";
import * as tab from "./tab.js";

/** @typedef {import("../page/page.js").Page} Page */

/** @param {Page} page */
const namesOn = (page) => figuresIn(page.element).flatMap(({ spec }) => spec.carried ?? []);

/** @returns {Record<string, {from: string, declinedBy: string[]}>} where each value was made */
const origins = () => tab.recall("carried-from") ?? {};

/**
 * @param {Page} page
 * @returns {import("../inputs/store.js").Values} by the names that `Store.snapshot` gives
 */
export function carriedTo(page) {
  const [{ store }, carried] = [page, tab.recall("carried") ?? {}];
  const known = namesOn(page).filter(
    (name) => name in carried && !origins()[name]?.declinedBy.includes(page.name),
  );
  // Null stands for a default, which may differ from one lesson to the next.
  return Object.fromEntries(
    known.map((name) => [store.keyOf(name), carried[name] ?? store.opening(name)]),
  );
}

/**
 * A Reset, a preset or a link here leaves alone what the reader made in another lesson.
 * @param {Page} page
 */
export function carryFrom(page) {
  const [{ store }, names] = [page, namesOn(page)];
  store.subscribe(({ before, source }) => {
    for (const name of names.filter((one) => store.keyOf(one) in before)) {
      const [now, carried] = [store.get(name), tab.recall("carried") ?? {}];
      const value = typeof now === "string" && now !== store.opening(name) ? now : null;
      let { from = page.name, declinedBy = [] } = origins()[name] ?? {};
      declinedBy = declinedBy.filter((one) => one !== page.name);
      if (value !== (carried[name] ?? null)) {
        const isAnothers = source !== "reader" && from !== page.name && carried[name];
        if (!isAnothers) tab.keep("carried", { ...carried, [name]: value });
        [from, declinedBy] = isAnothers ? [from, [...declinedBy, page.name]] : [page.name, []];
      }
      tab.keep("carried-from", { ...origins(), [name]: { from, declinedBy } });
    }
  });
}
