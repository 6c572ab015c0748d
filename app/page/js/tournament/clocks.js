// A clock for each match, in a round whose matches started at different times for lack of tables.
import { countdown, timeLeft } from "../core/countdown.js";
import { clockAge } from "../core/table.js";

/** @param {Tournament} tournament */
export const isStaggered = ({ round }) =>
  Boolean(round?.tables.some((seat) => "clock" in seat && seat.clock));

/** @param {Tournament} tournament */
export function ownClock(tournament, seat) {
  if (!(tournament.minutes > 0 && seat.match && !seat.outcome && isStaggered(tournament))) return null;
  return countdown("own-clock", () =>
    timeLeft(tournament.minutes, seat.clock ?? tournament.clock, clockAge()),
  );
}
