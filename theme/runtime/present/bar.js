// The strip under a slide, for a presenter with a mouse or a finger.
import { say } from "../config.js";
import { make } from "../dom.js";

export function toggleFullScreen() {
  // A phone or a frame may refuse, and the slides then fill the window.
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {});
}

/**
 * @param {import("./slides.js").Slide[]} slides
 * @param {{step: (by: 1 | -1) => void, show: (index: number) => void, end: () => void}} presenter
 */
export function makeBar(slides, { step, show, end }) {
  /**
   * @param {string} word
   * @param {string} sign
   * @param {() => void} onclick
   */
  const button = (word, sign, onclick) =>
    make(
      "button",
      { type: "button", name: word, ariaLabel: say(word), title: say(word), onclick },
      sign,
    );

  const starts = [...slides.keys()].filter(
    (at) => slides[at].headings !== slides[at - 1]?.headings,
  );
  const sections = make(
    "select",
    { ariaLabel: say("go_to_section") },
    ...starts.map((at) => {
      const heading = slides[at].headings.at(-1) ?? slides[at].blocks[0].querySelector("h1");
      return make("option", { value: `${at}` }, heading?.textContent ?? "");
    }),
  );
  const skipping = make("input", { type: "checkbox", name: "skip-prose" });
  const count = make("span", { className: "slide-count", role: "status" });
  const element = make(
    "nav",
    { className: "slide-bar", ariaLabel: say("slides") },
    sections,
    make("label", {}, skipping, say("skip_prose")),
    make("span", { className: "slide-keys" }),
    button("previous", "‹", () => step(-1)),
    count,
    button("next", "›", () => step(1)),
    ...(document.fullscreenEnabled ? [button("full_screen", "⤢", toggleFullScreen)] : []),
    button("close", "×", end),
  );
  sections.addEventListener("change", () => show(Number(sections.value)));
  // Or the next arrow key would go to this field.
  element.addEventListener(
    "change",
    ({ target }) => target instanceof HTMLElement && target.blur(),
  );
  return {
    element,
    skipsProse: () => skipping.checked,
    /** @param {number} index */
    showPlace(index) {
      count.textContent = say("slide_number", { number: index + 1, count: slides.length });
      sections.value = `${starts.findLast((at) => at <= index)}`;
    },
    /** @param {boolean} held whether a control has them */
    showKeys(held) {
      element.children[2].textContent = say(held ? "slide_keys_held" : "slide_keys");
    },
  };
}
