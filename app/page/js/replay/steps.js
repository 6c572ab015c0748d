// A replay at one of its steps. Step 0 is the deal, and step n is just after move n.
import { SEATS } from "../match/sides.js";
import { sameTile } from "../photo/tile.js";

// How many tiles these moves add to a hand.
const gained = (moves) => moves.reduce((sum, move) => sum + (move.drew ?? 0) - (move.tile ? 1 : 0), 0);

// Each seat's tiles, and how many more it holds that are not known. No record says which tiles were
// drawn, so those that may have come later are not known yet, unless `ever` asks for all that it had.
/** @param {Schemas["Replay"]} replay */
export function heldAt(replay, step, { ever = false } = {}) {
  const held = (seat) => {
    const own = (moves) => moves.filter((move) => move.seat === seat);
    const [later, left] = [own(replay.moves.slice(step)), replay.hands[seat]];
    const keeps = ever ? -1 : later.findIndex((move) => move.drew > (move.tile ? 1 : 0));
    const toPlay = (keeps < 0 ? later : later.slice(0, keeps)).filter((move) => ever || !move.drew);
    const tiles = [
      ...toPlay.flatMap((move) => (move.tile ? [move.tile] : [])),
      ...((keeps < 0 && left) || []),
    ];
    // In order of size, so that a hand keeps its look and does not tell what is played next.
    const sorted = tiles
      .map((tile) => [Math.max(...tile), Math.min(...tile)])
      .sort((a, b) => b[0] - a[0] || b[1] - a[1]);
    const atTheEnd = left?.length ?? Math.max(replay.dealt + gained(own(replay.moves)), 0);
    const unseen = ever ? atTheEnd - (left?.length ?? 0) : atTheEnd - gained(later) - tiles.length;
    return [seat, { tiles: sorted, unseen: Math.max(unseen, 0) }];
  };
  return Object.fromEntries(SEATS.map(held));
}

// Whether a hand has tiles face down because of a draw that is still to come.
/** @param {Schemas["Replay"]} replay */
export function hidesDraws(replay, step) {
  const held = heldAt(replay, step);
  return replay.moves.slice(step).some((move) => move.drew > 0 && held[move.seat].unseen > 0);
}

// The most tiles that anybody holds at once.
/** @param {Schemas["Replay"]} replay */
export function mostHeld(replay) {
  const drawing = replay.moves.flatMap((move, n) => (move.drew ? [heldAt(replay, n + 1)[move.seat]] : []));
  return Math.max(replay.dealt, ...drawing.map(({ tiles, unseen }) => tiles.length + unseen));
}

// The side of the table at which each of these seats is. Two or three players may have any chairs.
/** @param {Schemas["Replay"]} replay */
export function chairsIn(replay, seats) {
  const chairs = seats.map((seat) => replay.moves.find((move) => move.seat === seat)?.chair);
  const known = chairs.every(Boolean) && new Set(chairs).size === seats.length;
  return Object.fromEntries(seats.map((seat, n) => [seat, known ? chairs[n] : seat]));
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
