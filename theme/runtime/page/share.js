// A figure's Copy link and Embed buttons.
import { config, say } from "../config.js";
import { aimedAt, all, FIGURE } from "../dom.js";
import { formatFragment, LONGEST_FRAGMENT } from "../inputs/fragment.js";
import { copy } from "./copy.js";
import { publicRoot, showEmbedDialog } from "./embed-dialog.js";

/**
 * @typedef {import("../figure/live-figure.js").LiveFigure} LiveFigure
 * @typedef {import("../inputs/store.js").Values} Values
 */

/**
 * @param {Values} values
 * @returns {import("../inputs/fragment.js").Setting[]} all but the files
 */
function asSettings(values) {
  return Object.entries(values).flatMap(([name, value]) => {
    const [figure, control] = name.split(".");
    return typeof value === "string" ? [[figure, control, value]] : [];
  });
}

/** @param {Values} values */
const hasFile = (values) => Object.values(values).some((value) => typeof value !== "string");

/**
 * @param {LiveFigure} figure
 * @param {HTMLElement} button
 * @param {import("../inputs/fragment.js").Fragment} fragment
 */
function fitting(figure, button, fragment) {
  const text = formatFragment(fragment);
  if (text.length <= LONGEST_FRAGMENT) return text;
  figure.notice.show(button, say("link_too_long", { count: text.length, limit: LONGEST_FRAGMENT }));
  return undefined;
}

/**
 * @param {string} page
 * @param {LiveFigure} figure
 * @param {HTMLElement} button
 */
function copyLink(page, figure, button) {
  // What was typed into another figure may be private.
  const keys = Object.keys(figure.inputs).map((one) => figure.store.keyOf(figure.nameOf(one)));
  const own = (/** @type {Values} */ values) =>
    Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
  const changed = own(figure.store.snapshot());
  const settings = asSettings(changed);
  const intoThisFile = config.singleFile && !config.url;
  // Without a setting it would be spelled like an anchor there, and reset nothing.
  if (intoThisFile && !settings.length) {
    const defaults = asSettings(own(figure.store.openings()));
    settings.push(...defaults.sort((a, b) => a[2].length - b[2].length).slice(0, 1));
  }
  const at = `figure-${figure.name}`;
  const hash = fitting(figure, button, { page: intoThisFile ? page : undefined, at, settings });
  if (hash === undefined) return;
  const isPublished = config.singleFile && config.url;
  const address = isPublished ? new URL(`./${page}.html`, config.url) : new URL(location.href);
  const notes = [
    hasFile(changed) && say("file_left_out"),
    address.protocol === "file:" && say("link_is_local"),
  ].filter(Boolean);
  if (notes.length) figure.notice.show(button, notes.join(" "));
  copy(Object.assign(address, { hash }).href, button);
}

/**
 * @param {LiveFigure} figure
 * @param {HTMLElement} button
 */
function offerEmbed(figure, button) {
  const named = Object.entries(figure.inputs).map(([name, value]) => [figure.nameOf(name), value]);
  const hash = fitting(figure, button, { settings: asSettings(Object.fromEntries(named)) });
  if (hash !== undefined) showEmbedDialog(figure, hash, hasFile(figure.inputs));
}

/** @param {HTMLElement} page */
export function wireSharing(page) {
  if (!publicRoot) for (const button of all(page, "[data-action=embed]")) button.remove();
  page.addEventListener("click", (event) => {
    const button = aimedAt(event, ".figure-tools [data-action]");
    const figure = /** @type {LiveFigure} */ (button?.closest(FIGURE));
    if (button?.dataset.action === "link") copyLink(page.dataset.page ?? "", figure, button);
    if (button?.dataset.action === "embed") offerEmbed(figure, button);
  });
}
