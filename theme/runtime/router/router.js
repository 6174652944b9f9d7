// Goes from page to page within one document, so that Python stays up. In doubt, the browser does.
import { config, withoutFragment } from "../config.js";
import { aimedAt, currentPage } from "../dom.js";
import { parseFragment } from "../inputs/fragment.js";
import { changeHistory } from "./history.js";
import { hostedPages } from "./hosted.js";
import { announcer } from "./place.js";
import { pagesInThisFile, showPageAt } from "./single-file.js";
import { arrive, remember, startVisits } from "./visit.js";

/**
 * Where pages come from.
 * @typedef {object} Pages
 * @property {(url: URL) => string} nameOf the same for all addresses of one page
 * @property {(url: URL) => boolean} mayHave
 * @property {(url: URL) => void} prepare
 * @property {(url: URL, returning: boolean) => Promise<Opened | undefined>} open
 * @typedef {{address: string, show: () => HTMLElement}} Opened
 */

const pages = config.singleFile ? pagesInThisFile : hostedPages;
const here = () => new URL(location.href);
let shown = "";
let journey = 0;

/** @returns {number} the new journey's number. Any that was under way is given up */
function setOut(/** @type {boolean} */ takesTime) {
  document.documentElement.toggleAttribute("data-turning", takesTime);
  return ++journey;
}

/**
 * @param {URL} url
 * @param {boolean} returning the browser has changed the address already
 */
async function go(url, returning) {
  const own = setOut(true);
  const opened = await pages.open(url, returning);
  if (own !== journey) return;
  setOut(false);
  if (!opened) return returning ? location.reload() : location.assign(url);
  if (!returning) {
    remember();
    if (!changeHistory("pushState", null, opened.address)) return location.assign(url);
  }
  const element = opened.show();
  shown = pages.nameOf(here());
  arrive(element);
}

function followAddress() {
  if (pages.nameOf(here()) !== shown) return go(here(), true);
  setOut(false);
  return arrive(currentPage());
}

/**
 * @param {Event} event
 * @returns {URL | undefined} where its link leads, if that is in this tab
 */
function destination(event) {
  const link = aimedAt(event, "a[href]:not([download], [rel~=external])");
  if (!(link instanceof HTMLAnchorElement) || !["", "_self"].includes(link.target))
    return undefined;
  return URL.canParse(link.href) ? new URL(link.href) : undefined;
}

/** @param {URL} url */
const isThisDocument = (url) => withoutFragment(url) === withoutFragment(location);

/** @param {MouseEvent} event */
function onClick(event) {
  const url = destination(event);
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!url || modified || event.defaultPrevented) return;
  remember();
  if (url.hash && url.href === location.href) {
    // A browser would replace the entry, and Back could then not undo the link.
    const how = parseFragment(url.hash).settings.length ? "pushState" : "replaceState";
    if (!changeHistory(how, null, url)) return;
    event.preventDefault();
    followAddress();
  } else if (!isThisDocument(url) && pages.mayHave(url)) {
    event.preventDefault();
    go(url, false);
  }
}

export function startRouter() {
  document.body.append(announcer);
  addEventListener("click", onClick);
  for (const type of ["pointerover", "focusin"]) {
    addEventListener(type, (event) => {
      const url = destination(event);
      if (url && !isThisDocument(url) && pages.mayHave(url)) pages.prepare(url);
    });
  }
  // This comes after Back and Forward, and after any change of the fragment alone.
  startVisits(followAddress);
  if (config.singleFile) showPageAt(here());
  shown = pages.nameOf(here());
  arrive(currentPage());
}
