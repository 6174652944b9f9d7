// Shows what a reference leads to, beside it: on pointing, on focus, or on a first tap.
import { config, say, withoutFragment } from "../config.js";
import { aimedAt, all, make, pageOf } from "../dom.js";
import { parseFragment } from "../inputs/fragment.js";
import { place } from "../placing.js";
import { fetchPage } from "../redeploy.js";

const BOX = ".reference-preview";
const REFERENCE = "a[data-preview][href], .footnote-ref > a";
const [SHOW_MS, HIDE_MS] = [250, 200];
const box = make("div", { className: BOX.slice(1), popover: "auto" });

/** @type {HTMLAnchorElement | undefined} the one whose preview is showing, or on its way */
let wanted;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {{address: string, page: Promise<Document | undefined>} | undefined} */
let fetched;

/** @param {URL} url */
function documentAt(url) {
  const address = withoutFragment(url);
  if (address === withoutFragment(location)) return document;
  if (fetched?.address !== address) {
    const page = fetchPage(address, "default").then((found) => {
      if (!found) fetched = undefined;
      return found && new DOMParser().parseFromString(found.html, "text/html");
    });
    fetched = { address, page };
  }
  return fetched.page;
}

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Element[]>}
 */
async function partsFor(link) {
  const url = new URL(link.href);
  const [page, { at, page: name }] = [await documentAt(url), parseFragment(url.hash)];
  const own = `page=${name ?? pageOf(link).dataset.page}`;
  const id = config.singleFile ? own + (at ? `&at=${at}` : "") : at || "page.content";
  /** @type {Element | null | undefined} */
  let first = page?.getElementById(id);
  while (first?.matches(".label-target")) first = first.nextElementSibling;
  if (!first) return [];
  const opening = [".lesson-header h1", ".lesson-header .summary, .lesson > p"];
  if (!at) return opening.flatMap((part) => first.querySelector(part) ?? []);
  let next = first.nextElementSibling;
  while (next?.matches(".label-target")) next = next.nextElementSibling;
  const goesOn = first.matches("h1, h2, h3, h4, h5, h6") || next?.matches("live-figure + .caption");
  return goesOn && next ? [first, next] : [first];
}

/**
 * A copy that does nothing, and whose addresses hold on this page.
 * @param {Element} part
 * @param {string} address of the page that it is from
 */
function stillCopy(part, address) {
  const copy = make("div");
  copy.innerHTML = part.matches("li") ? `<div>${part.innerHTML}</div>` : part.outerHTML;
  for (const live of all(copy, "live-figure, code-exercise, .quiz"))
    live.replaceWith(
      ...all(live, ".figure-output, .exercise-title, legend, :scope > p:not([class])"),
    );
  for (const one of all(copy, "script, iframe, [popover], .copy, .footnote-backref")) one.remove();
  for (const one of all(copy, "[id]:not(svg *)")) one.removeAttribute("id");
  for (const one of all(copy, "input, button, select")) one.setAttribute("disabled", "");
  for (const one of all(copy, "[name], [data-preview]"))
    for (const name of ["name", "data-preview"]) one.removeAttribute(name);
  for (const one of all(copy, "details")) one.toggleAttribute("open", one === copy.firstChild);
  for (const name of ["src", "href"])
    for (const one of all(copy, `:is(a, img)[${name}]`))
      one.setAttribute(name, new URL(one.getAttribute(name) ?? "", address).href);
  return [...copy.children];
}

/** @param {HTMLElement} link */
const placeBy = (link) =>
  place(
    box,
    [
      [link, "bottom"],
      [link, "top"],
    ],
    { clearOf: "" },
  );

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<boolean>} whether there was anything to show
 */
async function show(link) {
  wanted = link;
  const parts = (await partsFor(link)).flatMap((part) => stillCopy(part, link.href));
  if (wanted !== link || !link.isConnected || !parts.length) return parts.length > 0;
  const onward = make("a", { href: link.href }, say("go_there"));
  box.replaceChildren(make("div", { className: "lesson", tabIndex: 0 }, ...parts), onward);
  document.body.append(box);
  box.showPopover();
  placeBy(link);
  for (const image of all(box, "img")) image.addEventListener("load", () => placeBy(link));
  return true;
}

function hide() {
  clearTimeout(timer);
  wanted = undefined;
  box.remove();
}

/** @param {Event} event */
const linkOf = (event) =>
  /** @type {HTMLAnchorElement | null} */ (aimedAt(event, BOX) ? null : aimedAt(event, REFERENCE));

/** @param {Event} event */
function onArrival(event) {
  const link = linkOf(event);
  clearTimeout(timer);
  if (link && link !== wanted) timer = setTimeout(show, SHOW_MS, link);
  else if (wanted && !link && !aimedAt(event, BOX)) timer = setTimeout(hide, HIDE_MS);
}

export function startPreviews() {
  let isTouch = false;
  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  addEventListener("keydown", ({ key }) => {
    isTouch = false;
    if (key === "Escape") hide();
  });
  addEventListener("pointerover", (event) => event.pointerType !== "touch" && onArrival(event));
  addEventListener("focusin", (event) => !isTouch && onArrival(event));
  addEventListener("scroll", () => box.isConnected && wanted && placeBy(wanted));
  addEventListener("popstate", hide);
  // Before the router, which would follow the link.
  const onClick = (/** @type {MouseEvent} */ event) => {
    const link = linkOf(event);
    if (isTouch && link && link !== wanted && link.dataset.preview !== "point") {
      event.preventDefault();
      event.stopPropagation();
      show(link).then((wasShown) => wasShown || link.click());
    } else if (!aimedAt(event, BOX) || aimedAt(event, "a")) setTimeout(hide);
  };
  addEventListener("click", onClick, { capture: true });
}
