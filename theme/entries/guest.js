// All that an embed loads until it is wanted: most readers of a post only scroll past.
import { cameFromCache } from "../runtime/cached.js";
import { addressOf, bytesOf, config, HEAVY_BYTES, partsOfPython, say } from "../runtime/config.js";
import { aimedAt, GESTURE, make, NEEDS_TOUCH, one } from "../runtime/dom.js";
import { parseFragment } from "../runtime/inputs/fragment.js";
import { talkToHost } from "../runtime/page/host.js";

/** What to pass on to entries/framed.js. A field's own click or key has done its work already. */
const HELD = {
  click: "button, [data-set], [data-copy]",
  keydown: "[data-set]:not(button)",
  focusin: "*",
  input: "*",
};

const figure = one(document, "live-figure");
const waiting = new AbortController();
/** @type {Event[]} */
const held = [];
let isOnItsWay = false;
let wasTouched = false;

function handOver() {
  waiting.abort();
  one(figure, ".figure-notice").textContent = "";
  for (const event of held) event.target?.dispatchEvent(event);
  if (wasTouched) figure.click();
}

function fail() {
  isOnItsWay = false;
  if (navigator.onLine && cameFromCache()) location.reload();
  figure.setAttribute("state", "failed");
  one(figure, ".figure-notice").textContent = say("load_failed", { file: say("part_of_page") });
}

function load() {
  if (isOnItsWay) return;
  isOnItsWay = true;
  const src = addressOf(":framed");
  document.head.append(make("script", { src, onload: handOver, onerror: fail }));
}

function showsOtherInputs() {
  const { inputs } = JSON.parse(figure.dataset.spec ?? "");
  const { settings, broken, tooLong } = parseFragment(location.hash);
  const differs = settings.some(
    ([name, control, value]) => name !== figure.getAttribute("name") || inputs[control] !== value,
  );
  return differs || broken || tooLong || history.state;
}

function invitation() {
  if (Object.values(config.recordings ?? {}).some((one) => one.isComplete)) return "";
  const large = bytesOf(Object.values(config.large ?? {}).flat());
  if (large <= HEAVY_BYTES) return say("touch_to_start");
  const bytes = large + bytesOf(partsOfPython());
  return say("touch_to_fetch", { megabytes: Math.ceil(bytes / 1e6) });
}

const { signal } = waiting;
for (const [type, selector] of Object.entries(HELD))
  figure.addEventListener(type, (event) => aimedAt(event, selector) && held.push(event), {
    signal,
  });
figure.addEventListener("input", () => figure.toggleAttribute("data-outdated", true), { signal });
figure.addEventListener("click", (event) => (wasTouched ||= !aimedAt(event, GESTURE)), { signal });
for (const type of ["pointerover", "dragenter", "hashchange", ...Object.keys(HELD)])
  addEventListener(type, load, { signal });
one(figure, ".figure-status .text").textContent = invitation();
talkToHost();
// A drag cannot be held and played later, as a press can.
if (showsOtherInputs() || figure.querySelector(`${NEEDS_TOUCH}, plotly-chart`)) load();
document.documentElement.toggleAttribute("data-running", true);
