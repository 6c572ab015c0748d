// The match as it will be once this phone's writes have arrived. The totals stay the table's.
import { unsent } from "../core/outbox.js";
import { table } from "../core/table.js";
import { breaksTheStreak, passPoints, pointsOf } from "./payout.js";
import { inPairs, sideAfter, sideOf } from "./sides.js";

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
  const usesPremio = (hand) => hand.winner || rules.after_tie !== "same";
  let premios = match.hands.filter(usesPremio).length + match.questions.filter((one) => one.number).length;

  const putOnTheBoard = (side) => rules.streak && (ahead.on_the_board = [...ahead.on_the_board, side]);

  function addHand(body) {
    const open = ahead.questions.find((one) => one.event === body.fills);
    const premio = open ? (rules.premios[open.number - 1] ?? 0) : ahead.premio;
    const resets = !open && breaksTheStreak(ahead, body);
    const points = resets ? 0 : pointsOf({ points: 0, ...body }, rules, premio);
    const number = open ? open.number : ahead.next_hand++;
    ahead.unsent.push({ ...body, kind: "hand", number, side: body.winner, points, resets });
    ahead.questions = ahead.questions.filter((one) => one !== open);
    if (open) return;
    if (resets) ahead.on_the_board = [];
    else if (points) putOnTheBoard(body.winner);
    ahead.opening_tile = !body.winner && rules.after_tie === "double-six" ? "double-six" : null;
    if (usesPremio(body)) ahead.premio = rules.premios[++premios] ?? 0;
    Object.assign(ahead, { last_opener: ahead.opener, opener: nextOpener(ahead, body), shuffler: null });
    ahead.opening_pass_paid = false;
  }

  function addPass(body) {
    const { kind, side } = body;
    ahead.unsent.push({ tag: `${kind}_pass`, side, points: passPoints(rules, body) });
    if (inPairs(match)) putOnTheBoard(side);
    if (kind !== "opening") return;
    ahead.opening_pass_paid = true;
    if (!ahead.opener || sideOf(match, ahead.opener) !== side) ahead.opener = side;
  }

  for (const { path, body } of unsent(match)) {
    if (path === "hands") addHand(body);
    else if (path === "bonuses") addPass(body);
    else if (path === "opener") Object.assign(ahead, { opener: body.opener, shuffler: null });
    else if (path === "redeals") ahead.opening_pass_paid = false;
    else if (path === "adjustments") {
      const tag = body.points ? "adjustment" : "caballeros";
      ahead.unsent.push({ tag, side: body.side, points: body.points ?? CABALLEROS });
    } else if (["undo", "removals", "answers"].includes(path)) {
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
