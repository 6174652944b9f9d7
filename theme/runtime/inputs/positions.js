// Holds a slider to the positions that were recorded for it, where there were too many to record all.

/** @type {WeakMap<object, Map<string, string[]>>} for each store, by the input's key */
const held = new WeakMap();

let isDragging = false;
addEventListener("pointermove", (event) => (isDragging = event.buttons > 0), true);
for (const type of ["pointerup", "keydown"])
  addEventListener(type, () => (isDragging = false), true);

/**
 * @param {import("./store.js").Store} store
 * @param {string} name
 * @param {string[]} positions in order. Of two lists for one input, the shorter is within the longer
 */
export function holdTo(store, name, positions) {
  const own = held.get(store) ?? new Map();
  const known = own.get(store.keyOf(name));
  held.set(store, own.set(store.keyOf(name), known?.length < positions.length ? known : positions));
}

/**
 * The position nearest to a value. A key or a step that would go nowhere goes on to the next.
 * @param {import("./store.js").Store} store
 * @param {string} name
 * @param {string} value
 */
export function onPosition(store, name, value) {
  const positions = held.get(store)?.get(store.keyOf(name));
  if (!positions || !value || Number.isNaN(Number(value))) return value;
  const distances = positions.map((one) => Math.abs(Number(one) - Number(value)));
  const nearest = distances.indexOf(Math.min(...distances));
  const now = Number(store.get(name));
  const isStuck = !isDragging && Number(positions[nearest]) === now;
  return positions[nearest + (isStuck ? Math.sign(Number(value) - now) : 0)] ?? positions[nearest];
}
