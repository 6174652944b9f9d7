// Where the keyed elements of a picture are, and the way from one place to another.
import { all } from "../dom.js";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box from the output's corner
 * @typedef {object} Placed
 * @property {HTMLElement} element
 * @property {string} name the same in any picture that has the same thing
 * @property {string[]} keys
 * @property {Box} box
 * @property {(box: Box) => boolean} shows whether it could be seen there, if it were there
 */

/**
 * @param {Element} element
 * @param {Box} corner
 * @returns {Box} of its first line, if it has several
 */
export function boxOf(element, corner) {
  const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  return { x: x - corner.x, y: y - corner.y, width, height };
}

/** @type {(room: Box, box: Box) => boolean} */
function holds(room, box) {
  const [x, y] = [box.x + box.width / 2 - room.x, box.y + box.height / 2 - room.y];
  return x >= 0 && x <= room.width && y >= 0 && y <= room.height;
}

/**
 * @param {HTMLElement} output
 * @returns {Placed[]} in the order of the picture. Equal keys are told apart by that order
 */
export function placesIn(output) {
  const corner = output.getBoundingClientRect();
  const drawings = all(output, "svg:not(svg *)");
  /** @type {Map<Element | null, Placed["shows"]>} */
  const rooms = new Map([[output, (box) => Math.abs(box.y + corner.y) < 1.5 * innerHeight]]);
  /** @type {(parent: any) => Placed["shows"]} */
  function roomIn(parent) {
    let shows = rooms.get(parent);
    if (!shows) {
      const around = roomIn(parent.parentElement);
      const room = getComputedStyle(parent).overflow !== "visible" && boxOf(parent, corner);
      shows = room ? (box) => holds(room, box) && around(box) : around;
      rooms.set(parent, shows);
    }
    return shows;
  }
  /** @type {Map<string, number>} */
  const counts = new Map();
  return all(output, "[data-move]").map((element) => {
    // Each drawing has its own units, so a key holds only within it.
    const drawing =
      element instanceof SVGElement && drawings.findIndex((one) => one.contains(element));
    const key = `${drawing} ${element.dataset.move}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return {
      element,
      name: `${counts.get(key)} ${key}`,
      keys: drawing === false ? (element.dataset.move ?? "").split(" ") : [],
      box: boxOf(element, corner),
      shows: roomIn(element.parentElement),
    };
  });
}

/**
 * Where one lies on another that shares a key with it. A part lies as far along the whole as its
 * keys are among the whole's.
 * @param {Placed} one
 * @param {Placed} other
 * @returns {Box}
 */
export function placeOn(one, other) {
  const [part, whole] = one.keys.length < other.keys.length ? [one, other] : [other, one];
  const spare = whole.keys.length - part.keys.length;
  const along = Math.min(1, Math.max(0, whole.keys.indexOf(part.keys[0])) / (spare || 1));
  const x = other.box.x + along * (other.box.width - one.box.width);
  const y = other.box.y + (other.box.height - one.box.height) / 2;
  return { x, y, width: (spare ? one : other).box.width, height: one.box.height };
}

/**
 * The stops on a way, as [x, y, share of the time]. In text that wraps it leaves by the end of one
 * line and enters by the start of the next, with its neighbours, rather than cut across them.
 * @param {Box} from
 * @param {Box} to
 * @param {Box} text
 * @param {boolean} isLeftward
 */
export function wayBetween(from, to, text, isLeftward) {
  const [run, fall] = [to.x - from.x, to.y - from.y];
  const wraps =
    (isLeftward ? run * fall > 0 : run * fall < 0) &&
    Math.abs(run) > text.width / 2 &&
    Math.abs(Math.abs(fall) / to.height - 1.5) < 0.7 &&
    Math.abs(from.x + to.width / 2 - text.x - text.width / 2) < text.width / 2;
  const [left, right] = [text.x, text.x + text.width - to.width];
  const edges = isLeftward ? [right + to.width / 2, left] : [left - to.width / 2, right];
  const [exit, entry] = fall < 0 ? edges : edges.reverse();
  const [out, back] = [Math.abs(exit - from.x) + 9, Math.abs(entry - to.x) + 9];
  const turn = out / (out + back);
  const across = [
    [exit, from.y, turn],
    [entry, to.y, turn],
  ];
  return [[from.x, from.y, 0], ...(wraps ? across : []), [to.x, to.y, 1]];
}
