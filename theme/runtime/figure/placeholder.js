// Stands in for a picture that was drawn for other inputs, in a figure that waits for a touch.
import { config, partsOfPython, say } from "../config.js";
import { all, make, one } from "../dom.js";
import { bytesToCome } from "../python/parts.js";

const LONGEST_QUOTE = 300;

/** @param {import("./live-figure.js").LiveFigure} figure */
export function showPlaceholder(figure) {
  const start = one(figure, ".figure-start");
  const texts = all(figure, ".control.text [name]").map((box) => box.getAttribute("name") ?? "");
  const own = texts.find((name) => figure.inputs[name] !== figure.spec.inputs[name]) ?? texts[0];
  const quote = String(figure.inputs[own] ?? "").slice(0, LONGEST_QUOTE);
  const bytes = bytesToCome([...partsOfPython(), ...figure.packages]);
  const note = say("placeholder_note", { megabytes: Math.ceil(bytes / 1e6) });
  figure.querySelector(".figure-placeholder")?.remove();
  const card = make(
    "div",
    { className: "figure-placeholder" },
    make("p", { className: "eyebrow" }, figure.ariaLabel ?? ""),
    quote.trim() && make("q", { dir: "auto" }, quote),
    start,
    config.embed ? make("small", {}, note) : "",
  );
  figure.output.after(card);
}

/** @param {import("./live-figure.js").LiveFigure} figure */
export function hidePlaceholder({ output }) {
  const card = output.nextElementSibling;
  if (!card?.matches(".figure-placeholder")) return;
  if (card.contains(document.activeElement))
    queueMicrotask(() => output.focus({ preventScroll: true }));
  card.replaceWith(one(card, ".figure-start"));
}
