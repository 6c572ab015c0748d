// Holds the table's states back, so that the overlay keeps step with a stream that is delayed.

/**
 * `hold(state, now)` gives the state of `milliseconds` ago, if there was one, with how long it has
 * been the one shown, and the wait until the next.
 */
export function delayed(milliseconds) {
  const queue = [];
  return function hold(state, now) {
    const latest = queue[queue.length - 1]?.state;
    if (!latest || Object.keys(state).some((key) => state[key] !== latest[key]))
      queue.push({ state, due: now + milliseconds });
    while (queue[1]?.due <= now) queue.shift();
    const shown = queue[0].due <= now ? queue[0] : null;
    const next = queue[shown ? 1 : 0];
    return { state: shown?.state, aged: shown ? now - shown.due : 0, wait: next ? next.due - now : Infinity };
  };
}
