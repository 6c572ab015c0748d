// Counts a pad's lines again, as the server will once it has this phone's changes.
import { breaksTheStreak, pointsOf, premioOf } from "./payout.js";
import { inPairs, sidesOf } from "./sides.js";

// Each line gets its `points`, `score` and `counted`. A hand has its `pips`, and one that is `open` only
// takes a number. At a line that is `timeUp` the higher score wins. Nobody wins a `provisional` total.
/** @param {Match} match */
export function recount(match, lines, provisional = false) {
  const { rules } = match;
  const sides = sidesOf(match);
  const zeros = () => Object.fromEntries(sides.map((side) => [side, 0]));
  const byScore = () => [...sides].sort((a, b) => score[b] - score[a]);
  const hands = [];
  let score = zeros();
  let haveWon = []; // since all were last at 0
  let [winner, wonBy] = [null, null];

  const onTheBoard = () =>
    sides.filter((side) => (inPairs(match) ? score[side] > 0 : haveWon.includes(side)));

  function ofHand(line) {
    const number = hands.push({ number: hands.length + 1, winner: line.open ? "unknown" : line.winner });
    const resets = !winner && breaksTheStreak({ ...match, on_the_board: onTheBoard() }, line);
    if (resets) [score, haveWon] = [zeros(), []];
    else if (line.winner && !(line.touched || winner)) haveWon.push(line.winner);
    const premio = premioOf({ rules, hands }, number);
    return { resets, points: resets ? 0 : pointsOf({ ...line, points: line.pips }, rules, premio) };
  }

  function ofExtra({ kind, side, points }) {
    if (kind === "forfeit") return { points: -score[side] };
    const isDropped = kind === "bonus" && !rules.pass_bonus_can_win && score[side] + points >= rules.target;
    return isDropped ? { points: 0, tag: "pass_dropped" } : { points };
  }

  function endAt({ kind, side, timeUp }) {
    const [first, second] = byScore();
    if (kind === "forfeit") [winner, wonBy] = [byScore().find((one) => one !== side), "forfeit"];
    else if (provisional) return;
    else if (side && score[side] >= rules.target) [winner, wonBy] = [side, "target"];
    else if (timeUp && score[first] > score[second]) [winner, wonBy] = [first, "time"];
  }

  function count(line) {
    const paid = line.kind === "hand" ? ofHand(line) : ofExtra(line);
    const counted = !winner;
    if (counted && line.side) score[line.side] += paid.points;
    if (counted) endAt(line);
    return { ...line, ...paid, counted, score: { ...score } };
  }

  const counted = lines.map(count);
  return {
    lines: counted,
    score,
    needed: Object.fromEntries(sides.map((side) => [side, Math.max(rules.target - score[side], 0)])),
    winner,
    winners: winner ? [winner] : [],
    won_by: wonBy,
    provisional,
    on_the_board: onTheBoard(),
    premio: premioOf({ rules, hands }, hands.length + 1),
  };
}
