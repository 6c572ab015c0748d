// What a hand, a pass or a penalty will come to, as the server will count it. This, recount.js,
// rounds.js and unsent.js are the page's only copy of the rules, and tests/test_page_rules.py checks them.
import { t } from "../core/language.js";
import { nameOf, seatAfterIn, seatsAt, sideOf, sidesOf } from "./sides.js";

export const FINE = 25;
export const PIPS_IN_SET = { 6: 168, 9: 495, 12: 1092 };
const LEAST_BY_TENS = 2;

function worthOf(pips, worth) {
  if (worth === "tens") return Math.max(Math.ceil(pips / 10), LEAST_BY_TENS);
  if (worth === "fives") return 5 * Math.round(pips / 5);
  return worth === "one" ? 1 : pips;
}

export function pointsOf({ winner, points, capicua, chuchazo, touched }, rules, premio) {
  if (!winner || touched) return 0;
  const paid = worthOf(points, rules.worth);
  const forCapicua = capicua ? (rules.capicua === "double" ? paid : rules.capicua) : 0;
  return paid + Math.max(forCapicua, chuchazo ? rules.chuchazo : 0) + premio;
}

// A scoreless tie that is played again leaves its premio for the next hand.
const usesPremio = (hand, rules) => Boolean(hand.winner) || rules.after_tie !== "same";

// The premio of the hand with this number, given the `hands` before it.
/** @param {{ rules: Match["rules"], hands: { number: number, winner?: string }[] }} match */
export function premioOf({ rules, hands }, number) {
  const playedAgain = hands.filter((hand) => hand.number < number && !usesPremio(hand, rules));
  return rules.premios[number - 1 - playedAgain.length] ?? 0;
}

// Whether the winners are paid for this seat's pips.
/** @param {Match} match */
export const seatCounts = (match, seat, winner) =>
  match.rules.count === "all" || sideOf(match, seat) !== winner;

// In individual play: the first of the `level` seats in turn, from the one that the rule for ties favours.
// `seat` is the opener or the blocker, whichever that rule names.
/** @param {Match} match */
export function winnerOfTie(match, level, seat) {
  const { rules, direction } = match;
  const [first, step] = [Number(rules.tie === "non-blocker"), direction === "right" ? 1 : -1];
  return seatsAt(match)
    .map((_, turn) => seatAfterIn(match, seat, (first + turn) * step))
    .find((one) => level.includes(one));
}

export function penaltyFor(offence, warned) {
  if (offence === "pass-on-purpose") return "forfeit";
  return warned || offence === "pass-by-mistake" ? "fine" : "warning";
}

export function passPoints(rules, { kind, after_double: afterDouble = true }) {
  if (kind === "all") return rules.all_pass;
  if (afterDouble) return rules.opening_pass;
  return rules.opening_pass_after === "any" ? rules.opening_pass_mixed || rules.opening_pass : 0;
}

/** @param {Match} match */
export const opensWithADouble = (match) =>
  ["double-six", "highest-double", "lowest-double"].includes(match.opening_tile);

export const onlyTheWinnerMatters = (rules) => rules.worth === "one" && !rules.capicua && !rules.chuchazo;

// Whether this hand, as the match's next, sends all back to 0.
/** @param {Match} match */
export const breaksTheStreak = (match, { winner, touched = false }) =>
  Boolean(match.rules.streak && winner && !touched) &&
  sidesOf(match).every((side) => side === winner || match.on_the_board.some((one) => one === side));

// `points` are null where they are not known yet.
/** @param {Match} match */
export function handLabel(match, winner, points, resets = false) {
  if (!winner) return t("enterTie");
  return resets ? t("enterReset", nameOf(match, winner)) : t("enterFor", points, nameOf(match, winner));
}
