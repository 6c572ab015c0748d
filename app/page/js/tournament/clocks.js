// Once a match has waited for its table, the round has no one clock: each match shows its own.
import { h } from "../core/dom.js";
import { onChange, table } from "../core/table.js";

let heard, heardAt;

onChange(() => {
  if (table.tournament !== heard) [heard, heardAt] = [table.tournament, performance.now()];
});

/** @param {Tournament} tournament */
export const isStaggered = ({ round }) =>
  Boolean(round?.tables.some((seat) => "clock" in seat && seat.clock));

function show(face) {
  const seat = heard?.round?.tables.find((one) => one.match === face.dataset.match);
  const clock = seat && (seat.clock ?? heard.clock);
  if (!clock) return face;
  const elapsed = clock.elapsed + (clock.running ? (performance.now() - heardAt) / 1000 : 0);
  const left = Math.max(Math.ceil(heard.minutes * 60 - elapsed), 0);
  face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return face;
}

/** @param {Tournament} tournament */
export const ownClock = (tournament, seat) =>
  tournament.minutes > 0 &&
  seat.match &&
  !seat.outcome &&
  isStaggered(tournament) &&
  show(h("span", { class: "own-clock", role: "timer", "data-match": seat.match }));

setInterval(() => document.querySelectorAll(".own-clock").forEach(show), 500);
