// A replay at one of its steps. Step 0 is the deal, and step n is just after move n.
import { SEATS } from "../match/sides.js";
import { sameTile } from "../photo/tile.js";

/** @param {Schemas["Replay"]} replay */
export function heldAt(replay, step) {
  const held = (seat) => {
    const own = (move) => move.seat === seat && move.tile;
    const toPlay = replay.moves.slice(step).filter(own);
    const tiles = [...toPlay.map((move) => move.tile), ...(replay.hands[seat] ?? [])];
    // In order of size, so that a hand keeps its look and does not tell what is played next.
    const sorted = tiles
      .map((tile) => [Math.max(...tile), Math.min(...tile)])
      .sort((a, b) => b[0] - a[0] || b[1] - a[1]);
    const unseen = seat in replay.hands ? 0 : replay.dealt - replay.moves.filter(own).length;
    return [seat, { tiles: sorted, unseen: Math.max(unseen, 0) }];
  };
  return Object.fromEntries(SEATS.map(held));
}

/** @param {Schemas["Replay"]} replay */
export function passedOn(replay, step, seat) {
  const passes = replay.moves.slice(0, step).filter((move) => move.seat === seat && !move.tile);
  return [...new Set(passes.flatMap((move) => move.ends ?? []))].sort((a, b) => a - b);
}

// The number of the move that played a tile, from 1.
/** @param {Schemas["Replay"]} replay */
export const moveOf = (replay, tile) =>
  replay.moves.findIndex((move) => move.tile && sameTile(move.tile, tile)) + 1;

// The step that shows a finding: the pass itself, or the table as it was when the turn was skipped.
/**
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["CaseView"]} finding
 */
export function stepOf(replay, { kind, move, seat, played, before_correction: outdated }) {
  const skipped = kind === "false-pass" && replay.moves[move - 1]?.seat !== seat;
  if (!outdated) return Math.min(skipped ? move - 1 : move, replay.moves.length);
  const plays = replay.moves.flatMap((one, index) => (one.tile ? [index + 1] : []));
  return plays[kind === "false-pass" ? played - 1 : played] ?? replay.moves.length;
}
