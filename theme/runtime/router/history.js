// Safari refuses the 101st change of the history in 10 seconds. Those that can wait leave room for
// those that cannot, such as following a link.

const [SPAN_MS, MOST_IN_SPAN] = [10_000, 30];

/** @type {number[]} */
let times = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;

/**
 * @param {"pushState" | "replaceState"} how
 * @param {unknown} state
 * @param {string | URL} [url]
 * @returns {boolean} false if it was too large, or one too many
 */
export function changeHistory(how, state, url) {
  times = [...times, performance.now()].slice(-MOST_IN_SPAN);
  try {
    history[how](state, "", url);
    return true;
  } catch {
    return false;
  }
}

export const dropWaitingChange = () => clearTimeout(waiting);

/** @param {() => void} change while they come thick and fast, only the last is made */
export function whenHistoryHasRoom(change) {
  dropWaitingChange();
  const isCrowded = times.length === MOST_IN_SPAN && performance.now() - times[0] < SPAN_MS;
  if (isCrowded) waiting = setTimeout(change, SPAN_MS / MOST_IN_SPAN);
  else change();
}
