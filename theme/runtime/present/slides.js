// Cuts a lesson into slides. The cuts depend on its text alone, so a slide's number is the same on
// every screen. A slide only names elements: they stay where they are, and stay live.
import { all } from "../dom.js";

/**
 * @typedef {object} Slide
 * @property {HTMLElement[]} headings those of its section
 * @property {HTMLElement[]} blocks
 * @property {HTMLElement[]} [sentences] those from other slides whose inputs drive its figure
 * @property {boolean} isProse
 */

const MOST_CHARACTERS = 560;
const MOST_IN_A_LEAD = 110;
const STANDS_ALONE =
  "header, live-figure, .walkthrough, .quiz, code-exercise, .notebook-cell, figure, .statement-exercise";
const FOLLOWS = ".caption, details.dropdown, page-inputs";
const NO_CONTENT = ".tokenlore-notice, .label-target, .onward, hr, script, style";

/** @param {HTMLElement} block a glossary's definitions are in it too, unseen */
function lengthOf(block) {
  const unseen = all(block, "[popover], annotation");
  const count = (/** @type {Element} */ one) => one.textContent?.length ?? 0;
  return unseen.reduce((left, one) => left - count(one), count(block));
}

/**
 * For each input that a block's figure reads, the last sentence above that has it, or else the first.
 * @param {HTMLElement} block
 * @param {HTMLElement[]} blocks
 */
function sentencesDriving(block, blocks) {
  const figure = block.matches("live-figure") ? block : block.querySelector("live-figure");
  /** @type {string[]} */
  const shared = Reflect.get(figure ?? {}, "spec")?.shared ?? [];
  const [above, below] = [
    blocks.slice(0, blocks.indexOf(block)),
    blocks.slice(blocks.indexOf(block)),
  ];
  return shared.flatMap((name) => {
    /** @param {HTMLElement} one */
    const sets = (one) =>
      !one.matches(STANDS_ALONE) && one.querySelector(`[data-input="${name}"]:not([popover] *)`);
    return above.findLast(sets) ?? below.find(sets) ?? [];
  });
}

/** @param {HTMLElement} page */
export function slidesOf(page) {
  /** @type {Slide[]} */
  const slides = [];
  /** @type {HTMLElement[]} */
  let headings = [];
  let room = 0;
  const content = all(page, `.lesson > :not(${NO_CONTENT})`);
  for (const block of content) {
    const last = slides.at(-1);
    const isOpen = last?.isProse && last.headings === headings;
    // A line such as "Now try this." belongs with what it leads to.
    const isLedInto = isOpen && room > MOST_CHARACTERS - MOST_IN_A_LEAD;
    if (block.matches("h1, h2, h3")) {
      headings = [...headings.filter(({ tagName }) => tagName < block.tagName), block];
    } else if (last?.headings === headings && block.matches(FOLLOWS)) {
      last.blocks.push(block);
    } else if (block.matches(STANDS_ALONE)) {
      const sentences = sentencesDriving(block, content);
      const onlyDrives =
        isOpen && last.blocks.every((one) => sentences.includes(one) || one.matches("page-inputs"));
      const lead = isLedInto || onlyDrives ? (slides.pop()?.blocks ?? []) : [];
      const stops = all(block, ":scope > .stop").map((stop) => [block, stop]);
      for (const blocks of stops.length ? stops : [[block]])
        slides.push({
          headings,
          blocks: [...lead.splice(0), ...blocks],
          sentences,
          isProse: false,
        });
    } else {
      const length = lengthOf(block);
      if (isOpen && (length <= room || isLedInto)) {
        last.blocks.push(block);
      } else {
        slides.push({ headings, blocks: [block], isProse: true });
        room = MOST_CHARACTERS;
      }
      room -= length;
    }
  }
  return slides;
}

/**
 * @param {Slide[]} slides
 * @param {Element} target
 * @returns {number} the index of the first slide that shows it, or else of the next one after it
 */
export function slideWith(slides, target) {
  const { DOCUMENT_POSITION_FOLLOWING: AFTER, DOCUMENT_POSITION_CONTAINS: AROUND } = Node;
  const reaches = (/** @type {Element} */ block) =>
    block === target || target.compareDocumentPosition(block) & (AFTER | AROUND);
  const index = slides.findIndex(({ blocks }) => reaches(blocks[blocks.length - 1]));
  return index < 0 ? slides.length - 1 : index;
}
