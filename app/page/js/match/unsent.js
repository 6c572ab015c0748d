// The match as it will be once this phone's writes have arrived. The score shown stays the server's.
import { unsent } from "../core/outbox.js";
import { table } from "../core/table.js";
import { FINE, breaksTheStreak, passPoints, penaltyFor, pointsOf, premioOf } from "./payout.js";
import { inPairs, sideAfter, sideOf, sidesOf } from "./sides.js";

const CABALLEROS = -20;

/** @param {Match} match */
function nextOpener({ opener, rules, direction }, { winner, leader, touched }) {
  if (!winner && rules.after_tie !== "next") return rules.after_tie === "same" ? opener : null;
  if (winner && !touched && rules.next_opener !== "rotate")
    return (rules.next_opener === "winner" && leader) || winner;
  return sideAfter(opener, direction === "right" ? 1 : 3);
}

/** @param {Match} match */
export function asWritten(match) {
  const { rules } = match;
  const ahead = { ...match, unsent: [], leaving: [] };
  const totals = { ...match.score };
  const hands = [...match.hands];

  function score(side, points) {
    totals[side] += points;
    if (inPairs(match)) ahead.on_the_board = sidesOf(match).filter((one) => totals[one] > 0);
  }

  function addHand(body) {
    const { winner, touched } = body;
    const open = ahead.questions.find((one) => one.event === body.fills);
    const number = open ? open.number : ahead.next_hand++;
    const resets = !open && breaksTheStreak(ahead, body);
    const points = resets ? 0 : pointsOf({ points: 0, ...body }, rules, premioOf({ rules, hands }, number));
    // A scoreless tie is written as 0 for the opener's side.
    const side = winner || (!open && ahead.opener ? sideOf(match, ahead.opener) : null);
    const line = { ...body, kind: "hand", number, side, points, resets };
    ahead.unsent.push(line);
    hands.push(line);
    ahead.questions = ahead.questions.filter((one) => one !== open);
    ahead.premio = premioOf({ rules, hands }, ahead.next_hand);
    if (resets) {
      for (const one of sidesOf(match)) totals[one] = 0;
      ahead.on_the_board = [];
    } else if (winner && !touched) {
      if (rules.streak) ahead.on_the_board = [...ahead.on_the_board, winner];
      score(winner, points);
    }
    if (open) return;
    ahead.opening_tile = !winner && rules.after_tie === "double-six" ? "double-six" : null;
    Object.assign(ahead, { last_opener: ahead.opener, opener: nextOpener(ahead, body), shuffler: null });
    ahead.opening_pass_paid = false;
  }

  function addLine(tag, side, points) {
    ahead.unsent.push({ tag, side, points });
    score(side, points);
  }

  function addPass(body) {
    const { kind, side } = body;
    const points = passPoints(rules, body);
    const isDropped = !rules.pass_bonus_can_win && totals[side] + points >= rules.target;
    addLine(isDropped ? "pass_dropped" : `${kind}_pass`, side, isDropped ? 0 : points);
    if (kind !== "opening") return;
    ahead.opening_pass_paid = true;
    if (!ahead.opener || sideOf(match, ahead.opener) !== side)
      Object.assign(ahead, { opener: side, shuffler: null });
  }

  function addInfraction({ seat, offence }) {
    const penalty = penaltyFor(offence, ahead.warned.includes(seat));
    if (penalty === "warning") ahead.warned = [...ahead.warned, seat];
    else if (penalty === "fine") score(sideOf(match, seat), -FINE);
  }

  for (const { path, body } of unsent(match)) {
    if (path === "hands") addHand(body);
    else if (path === "bonuses") addPass(body);
    else if (path === "infractions") addInfraction(body);
    else if (path === "opener") Object.assign(ahead, { opener: body.opener, shuffler: null });
    else if (path === "redeals") ahead.opening_pass_paid = false;
    else if (path === "adjustments")
      addLine(body.points ? "adjustment" : "caballeros", body.side, body.points ?? CABALLEROS);
    else if (["undo", "removals", "answers"].includes(path)) {
      ahead.leaving.push(body.event);
      ahead.questions = ahead.questions.filter((one) => one.event !== body.event);
    }
  }
  return ahead;
}

// The line that a hand typed now goes in: an open one that was stopped or is the latest, or else a new one.
/** @param {Match} match */
export function lineToWrite(match) {
  const { questions, next_hand: next } = asWritten(match);
  const { waiting } = table.camera;
  const isLatest = ({ number, proposal = null }) =>
    number === next - 1 && !(waiting?.id === proposal && waiting.superseded);
  const open = questions.find((one) => one.number && (one.cause === "stopped" || isLatest(one)));
  return { match: match.id, seen: match.revision, number: open?.number ?? next, fills: open?.event };
}
