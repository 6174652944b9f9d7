// The reader's stay at one entry of the history: the inputs and the place that they find and leave.
import { config } from "../config.js";
import { formatFragment, parseFragment } from "../inputs/fragment.js";
import { Page } from "../page/page.js";
import { isPresenting, present } from "../present/present.js";
import { beforeMoving } from "../redeploy.js";
import { followProgress, notePlace } from "../work/progress.js";
import { carriedTo, carryFrom } from "./carried.js";
import { changeHistory, dropWaitingChange, whenHistoryHasRoom } from "./history.js";
import { announceTitle, placeIn, readFrom, returnToPlace, reveal, targetIn } from "./place.js";
import * as tab from "./tab.js";
import { Trail } from "./trail.js";

const PAUSE_MS = 400;

const trail = new Trail(tab);
/** @type {WeakMap<HTMLElement, Page>} the single file comes back to the same elements */
const pages = new WeakMap();
/** @type {{page: Page, number: number, address: string} | undefined} */
let visit;
/** @type {ReturnType<typeof setTimeout> | undefined} set while there are inputs to keep */
let unsaved;
let retargeting = false;

/** @param {Page} page */
function keepInputs(page) {
  tab.keep(`${page.name}:undo`, page.offers);
  if (unsaved === undefined) return;
  clearTimeout(unsaved);
  unsaved = undefined;
  trail.keepInputs(page.name, page.store.snapshot());
}

/** Called before whatever may end the visit. */
export function remember() {
  if (!visit) return;
  const { page, number, address } = visit;
  keepInputs(page);
  if (!page.element.matches("body [data-current]")) return;
  const place = placeIn(page.element);
  trail.note(number, { place });
  if (!isPresenting()) notePlace(page.element);
  if (location.href !== address || (history.state?.number ?? number) !== number) return;
  // The entry has a copy, for a reload where the tab's storage is denied or full.
  const state = { ...history.state, number, place, inputs: JSON.stringify(page.store.snapshot()) };
  if (JSON.stringify(state) !== JSON.stringify(history.state)) changeHistory("replaceState", state);
}

/** @param {HTMLElement} element */
function pageIn(element) {
  let page = pages.get(element);
  if (!page) {
    page = new Page(element);
    pages.set(element, page);
    carryFrom(page);
    page.store.subscribe(() => {
      clearTimeout(unsaved);
      unsaved = setTimeout(remember, PAUSE_MS);
    });
  }
  return page;
}

/**
 * @param {Page} page
 * @param {number} number the new entry's
 * @param {import("../inputs/fragment.js").Fragment} fragment
 * @returns {boolean} whether there is something to tell the reader
 */
function followLink(page, number, fragment) {
  if (config.singleFile && (fragment.page ?? page.name) !== page.name)
    fragment.broken = [`page=${fragment.page}`];
  const before = page.store.snapshot();
  const changed = page.links.apply(fragment, "link");
  if (changed) trail.noteLink(number, page.name, before, page.store.snapshot());
  return changed || page.links.hasTrouble;
}

/** Only a navigation of the browser's own makes an element the `:target` of CSS. */
function retarget() {
  retargeting = true;
  location.replace(location.href);
  retargeting = false;
}

/** @param {number} [slide] turning slides makes no entries, so Back leaves them in one step */
function readdress(slide) {
  if (!visit) return;
  const page = config.singleFile ? visit.page.name : undefined;
  const url = new URL(location.href);
  url.hash = formatFragment({ page, present: slide, settings: [] });
  const own = visit;
  whenHistoryHasRoom(() => {
    if (location.href === own.address && changeHistory("replaceState", history.state, url))
      own.address = location.href;
  });
}

/** @param {HTMLElement} element the page that the address names, which is showing by now */
export function arrive(element) {
  const [isNew, last, page] = [!pages.has(element), visit?.page, pageIn(element)];
  dropWaitingChange();
  if (last) keepInputs(last);
  if (last !== page) last?.rest();
  const { state } = history;
  const returning = state?.number !== undefined;
  const number = returning ? state.number : trail.advance();
  if (returning) trail.returnTo(number, page.name);
  visit = { page, number, address: location.href };

  const fragment = parseFragment(location.hash);
  const kept = trail.inputsOf(page.name) ?? JSON.parse(state?.inputs ?? "{}");
  const lost = page.restore(last === page ? kept : { ...kept, ...carriedTo(page) });
  const linked = !returning && followLink(page, number, fragment);
  if (last !== page) {
    page.wake();
    followProgress(page.signal);
  }

  const turned = last && last !== page;
  const place = returning && (trail.entry(number).place ?? state.place);
  const target = place ? undefined : targetIn(element, fragment);
  // A link on a slide leads to the slide that has its target.
  const hasSlide = fragment.present !== undefined || (isPresenting() && !turned && !returning);
  present(element, hasSlide ? (target ?? fragment.present) : undefined, readdress);
  if (!isPresenting()) {
    if (place) returnToPlace(element, place);
    else if (target) reveal(target);
    else if (turned) scrollTo({ top: 0, behavior: "instant" });
    if (turned && fragment.isAnchor && target && !target.matches(":target")) retarget();
    if (turned || (last && target)) readFrom(target ?? document.body);
  }
  if (turned) announceTitle();
  if (isNew) page.offerAgain(tab.recall(`${page.name}:undo`) ?? { steps: [], after: {} });
  if (linked) page.reportLink(target);
  if (lost.length) {
    page.reportLost(lost);
    trail.keepInputs(page.name, page.store.snapshot());
  }
  remember();
}

/** @param {() => void} onAddress */
export function startVisits(onAddress) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    // At a new entry, the browser may have scrolled to its anchor already.
    if (history.state) remember();
    if (!retargeting) onAddress();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && onAddress());
  addEventListener("beforeunload", remember);
  // A phone may end a hidden tab without a word.
  document.addEventListener("visibilitychange", () => document.hidden && remember());
  beforeMoving(remember);
}
