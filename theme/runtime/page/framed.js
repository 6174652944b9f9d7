// A figure on a page of its own, as a guest in someone else's.
import { Trouble } from "../config.js";
import { currentPage } from "../dom.js";
import { figuresIn } from "../figure/live-figure.js";
import { parseFragment } from "../inputs/fragment.js";
import { python } from "../python/queue.js";
import { beforeMoving, carried } from "../redeploy.js";
import { talkToHost } from "./host.js";
import { Page } from "./page.js";

const OUT_OF_VIEW_MS = 30_000;

/**
 * @param {import("../figure/live-figure.js").LiveFigure} figure
 * @param {() => void} release
 */
function whenLongOutOfView(figure, release) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const later = () => {
    timer = setTimeout(() => (figure.status.is("starting") ? later() : release()), OUT_OF_VIEW_MS);
  };
  new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (!entries.at(-1)?.isIntersecting) later();
  }).observe(figure);
}

/**
 * Several frames of one post may show the same figure, so each keeps the reader's inputs in its
 * own entry of the history, and not in the tab's storage.
 * @param {Page} page
 */
function keepInputs(page) {
  const keep = () => {
    try {
      history.replaceState({ ...history.state, inputs: JSON.stringify(page.store.snapshot()) }, "");
    } catch {}
  };
  addEventListener("beforeunload", keep);
  document.addEventListener("visibilitychange", keep);
  beforeMoving(keep);
}

export function startAsGuest() {
  const page = new Page(currentPage());
  const [figure] = figuresIn(page.element);
  const isAlone = parent === window;

  function takeSnippet() {
    page.links.apply(parseFragment(location.hash), "snippet");
    const lost = page.restore(JSON.parse(history.state?.inputs ?? "{}"));
    page.connect();
    page.wake();
    // Opened by itself, an example is what the reader came for.
    if (carried.from || (isAlone && figure.outdated)) figure.want();
    page.reportLink();
    if (lost.length) page.reportLost(lost);
  }

  takeSnippet();
  addEventListener("hashchange", takeSnippet);
  keepInputs(page);
  if (isAlone) return;
  talkToHost(() => figure.outdated && figure.want());
  whenLongOutOfView(figure, () => {
    page.rest();
    python.stop(new Trouble("stopped"));
    page.wake();
  });
}
