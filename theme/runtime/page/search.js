// The search dialog. The engine and the text are loaded when it is first opened.
import { config, say, siteRoot, Trouble } from "../config.js";
import { aimedAt, all, make, one } from "../dom.js";
import { formatFragment } from "../inputs/fragment.js";
import { loadPayload, loadScript, once } from "../payload.js";
import { beforeMoving, carried } from "../redeploy.js";

const AT_A_TIME = 20;
const DIALOG = "dialog.search-dialog";

/** @typedef {import("../../entries/search.js").Hit} Hit */

const searcher = once(async () => {
  const [index, text] = await Promise.all([loadScript(":search"), loadPayload(":passages")]);
  const passages = JSON.parse(new TextDecoder().decode(text)).flat();
  return /** @type {typeof import("../../entries/search.js").index} */ (index)(
    passages,
    say("lesson_number", { number: "" }),
  );
});

/** @param {Hit} hit */
function excerpt({ text, terms }) {
  // A term may have lost its hyphen, or its ending.
  const spellings = terms
    .toSorted((a, b) => b.length - a.length)
    .map((term) =>
      [...term].map((one) => `\\u{${one.codePointAt(0)?.toString(16)}}`).join("[-‑_.]?"),
    );
  const found = new RegExp(`((?:${spellings.join("|")})\\p{sc=Latin}*)`, "iu");
  const at = Math.max(0, text.search(found));
  const from = at > 50 ? Math.min(at, text.indexOf(" ", at - 50) + 1 || at) : 0;
  const shown = text.slice(from, at + 140).replace(/(?<=.{100}) \S*$/, "");
  const parts = shown
    .split(found)
    .map((part, index) => (index % 2 ? make("mark", {}, part) : part));
  return [from ? "…" : "", ...parts, from + shown.length < text.length ? "…" : ""];
}

/** @param {Hit} hit */
function result(hit) {
  const { page, at, title, heading, html } = hit;
  const href = config.singleFile
    ? `#${formatFragment({ page, at, settings: [] })}`
    : new URL(`${page}.html${at && `#${at}`}`, siteRoot).href;
  const name = make("strong", {}, heading ? `${title} › ${heading}` : title);
  if (html) name.innerHTML = html;
  return make("li", {}, make("a", { href }, name, make("span", { dir: "auto" }, ...excerpt(hit))));
}

/**
 * @param {HTMLElement} dialog
 * @param {Hit[]} hits
 * @param {number} shown
 */
function list(dialog, hits, shown) {
  const results = one(dialog, ".search-results");
  const count = hits.length;
  results.replaceChildren(...hits.slice(0, shown).map(result));
  one(dialog, "[role=status]").textContent =
    boxOf(dialog).value.trim() &&
    say(count > shown ? "search_shown" : "search_results", { count, shown });
  if (count <= shown) return;
  const onclick = () => {
    list(dialog, hits, shown + AT_A_TIME);
    all(results, "a")[shown].focus();
  };
  results.append(make("li", {}, make("button", { type: "button", onclick }, say("search_more"))));
}

/** @type {(dialog: HTMLElement) => HTMLInputElement} */
const boxOf = (dialog) => one(dialog, "input");

/** @param {HTMLElement} dialog */
async function search(dialog) {
  try {
    list(dialog, (await searcher())(boxOf(dialog).value), AT_A_TIME);
  } catch (error) {
    const reason = error instanceof Trouble ? error.message : "";
    one(dialog, "[role=status]").textContent = `${say("search_failed")} ${reason}`;
  }
}

/** @param {string} [query] */
function open(query) {
  /** @type {HTMLDialogElement} */
  const dialog = one(document, DIALOG);
  dialog.showModal();
  if (query) boxOf(dialog).value = query;
  else boxOf(dialog).select();
  search(dialog);
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLDialogElement} dialog
 */
async function onKey(event, dialog) {
  const box = boxOf(dialog);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") dialog.close();
  else if (step) {
    event.preventDefault();
    const stops = [box, ...all(dialog, ".search-results :is(a, button)")];
    const from = Math.max(0, stops.indexOf(/** @type {HTMLElement} */ (event.target)));
    stops[from + step]?.focus();
  } else if (event.key === "Enter" && event.target === box) {
    event.preventDefault();
    await search(dialog); // The engine may still be on its way.
    if (dialog.open) dialog.querySelector("a")?.click();
  } else if (event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey)
    box.focus();
}

// Each page brings a dialog of its own, so the window listens.
export function startSearch() {
  /** @param {Event} event */
  const dialogOf = (event) => /** @type {HTMLDialogElement | null} */ (aimedAt(event, DIALOG));
  addEventListener("input", (event) => {
    const dialog = dialogOf(event);
    if (dialog) search(dialog);
  });
  addEventListener("keydown", (event) => {
    const dialog = dialogOf(event);
    if (dialog && !event.isComposing) onKey(event, dialog);
  });
  addEventListener("click", (event) => {
    const dialog = dialogOf(event);
    if (aimedAt(event, "[data-action=search]")) open();
    else if (event.target === dialog || aimedAt(event, "a")) dialog?.close();
  });
  beforeMoving(() => {
    const dialog = document.querySelector(`${DIALOG}[open]`);
    return { search: dialog instanceof HTMLElement ? boxOf(dialog).value : undefined };
  });
  if (typeof carried.search === "string") open(carried.search);
}
