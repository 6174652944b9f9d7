// How far the reader has come: marks on the lists of lessons, and the home page's offer to go on.
import { config, say, siteRoot } from "../config.js";
import { all, currentPage, make } from "../dom.js";
import { formatFragment } from "../inputs/fragment.js";
import { loadPayload, once } from "../payload.js";
import { allEntries, entries, stored } from "../storage.js";

/** @typedef {import("./file.js").SiteName & {lessons: Record<string, string[]>}} Practice */

const PLACE = "place";
const PAUSE_MS = 150;

export const hasPractice = () => ":practice" in config.files;

/** The site's name, and the ids of each lesson's quizzes and code exercises. */
export const practice = once(async () => {
  const text = new TextDecoder().decode(await loadPayload(":practice"));
  return /** @type {Practice} */ (JSON.parse(text));
});

/** @type {HTMLElement | undefined} */
let cleared;

/** @param {HTMLElement} page leaving it must not undo what the reader has just cleared */
export function forgetPlace(page) {
  cleared = page;
}

/** @param {HTMLElement} page */
export function notePlace(page) {
  const lesson = page.querySelector(".lesson[data-followed]");
  if (!hasPractice() || !lesson || page === cleared || scrollY < innerHeight / 2) return;
  const heading = all(lesson, ":scope > :is(h2, h3)[id]").findLast(
    (one) => one.offsetParent && one.getBoundingClientRect().top < innerHeight / 2,
  );
  stored(page, PLACE).update({
    title: lesson.querySelector("h1")?.textContent,
    section: heading?.textContent ?? "",
    anchor: heading?.id.replace(/^page=.*?&at=/, "") ?? "",
  });
}

/**
 * @param {import("./file.js").Work} work
 * @param {Practice} [known] until it has come, the lesson is taken to be there still
 */
function offerToContinue(work, known) {
  const page = currentPage();
  const places = Object.entries(work)
    .filter(([name]) => name.endsWith(`:${PLACE}`))
    .map(([name, place]) => Object.assign({ lesson: name.slice(0, -PLACE.length - 1) }, place))
    .filter(({ lesson }) => !known || Object.hasOwn(known.lessons, lesson));
  const [last] = places.sort((one, other) => other.time - one.time);
  page.querySelector(".continue")?.remove();
  if (!last || page.dataset.page !== "index") return;
  const { lesson, anchor: at, title, section } = last;
  const path = `./${lesson.split("/").map(encodeURIComponent).join("/")}.html`;
  const href = config.singleFile
    ? `#${formatFragment({ page: lesson, at, settings: [] })}`
    : new URL(path + (at ? `#${at}` : ""), siteRoot).href;
  const where = make("bdi", {}, [title, section].filter(Boolean).join(" › "));
  const link = make(
    "a",
    { href },
    make("span", { className: "eyebrow" }, say("continue")),
    " ",
    where,
  );
  page.querySelector(".lesson-header")?.append(make("p", { className: "continue" }, link));
}

/**
 * @param {import("./file.js").Work} work
 * @param {Practice["lessons"]} lessons
 */
function mark(work, lessons) {
  const begun = new Set(Object.keys(work).map((name) => name.replace(/:[^:]*$/, "")));
  /** @param {string} lesson */
  function count(lesson) {
    const ids = Object.hasOwn(lessons, lesson) ? lessons[lesson] : [];
    const found = ids.map((id) => work[`${lesson}:${id}`] ?? {});
    return { done: found.filter((one) => one.answer || one.solved).length, count: ids.length };
  }
  for (const link of all(document, "a[data-lesson]")) {
    const lesson = link.dataset.lesson ?? "";
    const counted = count(lesson);
    const share = counted.done / (counted.count || 1);
    link.dataset.progress = share === 1 ? "done" : begun.has(lesson) ? "begun" : "";
    link.style.setProperty("--done", `${share}`);
    link.title = link.dataset.progress && say(counted.done ? "practice_done" : "begun", counted);
  }
  const page = currentPage();
  const counted = count(page.dataset.page ?? "");
  for (const line of all(page, ".work-count"))
    line.textContent = counted.done ? say("practice_done", counted) : "";
}

async function showProgress() {
  if (!hasPractice()) return;
  // A reader who has done nothing fetches nothing.
  const known = Object.keys(allEntries()).length ? await practice().catch(() => {}) : undefined;
  mark(allEntries(), known?.lessons ?? {});
  if (known) offerToContinue(allEntries(), known);
  else currentPage().querySelector(".continue")?.remove();
}

/** @param {AbortSignal} signal for as long as a page shows */
export function followProgress(signal) {
  if (!hasPractice()) return;
  cleared = undefined;
  offerToContinue(allEntries()); // At once, so that the page does not move later.
  showProgress();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(showProgress, PAUSE_MS);
  };
  entries.addEventListener("change", soon, { signal });
  addEventListener("storage", soon, { signal });
}
