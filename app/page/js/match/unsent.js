// The match as it will be once this phone's writes have arrived.
import { unsent } from "../core/outbox.js";
import { table } from "../core/table.js";
import { FINE, passPoints, penaltyFor } from "./payout.js";
import { recount } from "./recount.js";
import { roundsAsWritten } from "./rounds.js";
import { sideAfter, sideOf } from "./sides.js";

const CABALLEROS = -20;

/** @param {Match} match */
function nextOpener(match, { winner, leader, touched }) {
  const { opener, rules, direction } = match;
  if (!winner && rules.after_tie !== "next") return rules.after_tie === "same" ? opener : null;
  if (winner && !touched && rules.next_opener !== "rotate")
    return (rules.next_opener === "winner" && leader) || winner;
  return sideAfter(match, opener, direction === "right" ? 1 : -1);
}

/** @param {Match} match */
export const linesOf = (match) => [...match.hands, ...match.extras].sort((a, b) => a.row - b.row);

// The pad's lines as `recount` takes them, with the camera's open hands in their places.
/** @param {Match} match */
function toRecount(match) {
  const lines = linesOf(match);
  const last = match.won_by === "time" && lines.filter((line) => line.counted).at(-1);
  const openAt = (row) =>
    match.questions
      .filter((one) => one.number && one.row === row)
      .map(({ event, number }) => ({ kind: "hand", open: true, event, number }));
  return [
    ...lines.flatMap((line, row) => [
      ...openAt(row),
      { ...line, ...match.infractions[line.event], timeUp: line === last },
    ]),
    ...openAt(lines.length),
  ];
}

// Gives each infraction its penalty, as a fine becomes a warning once the warning before it is removed.
// Returns the seats that are warned.
function penalise(lines) {
  const warned = [];
  for (const line of lines.filter((one) => one.offence)) {
    const kind = penaltyFor(line.offence, warned.includes(line.seat));
    if (kind === "warning") warned.push(line.seat);
    Object.assign(line, { kind, tag: kind, points: kind === "fine" ? -FINE : 0 });
  }
  return warned;
}

const factsOf = ({ points = 0, ...body }) => ({ ...body, pips: points });

// `lines` are the pad's own, and `unsent` the new ones. `leaving` are the entries to be taken back.
/** @param {Match} match */
export function asWritten(match) {
  const { rules } = match;
  const ahead = { ...match, lines: linesOf(match), unsent: [], leaving: [] };
  const writes = unsent(match);
  if (rules.lowest_wins) return roundsAsWritten(match, writes);
  if (!writes.length) return ahead;
  /** @type {Props[]} */
  let lines = toRecount(match);
  let awaitsAnswer = false;

  const isLastHand = (line) => line && line === lines.filter((one) => one.kind === "hand").at(-1);
  const timeUp = ({ made }) => rules.minutes > 0 && made >= rules.minutes * 60;
  const addLine = (kind, tag, side, points) => lines.push({ kind, tag, side, points, isNew: true });

  function passTheSalida(hand) {
    ahead.opening_tile = !hand.winner && rules.after_tie === "double-six" ? "double-six" : null;
    Object.assign(ahead, { last_opener: ahead.opener, opener: nextOpener(ahead, hand), shuffler: null });
  }

  function addHand(body) {
    const open = lines.find((one) => one.open && one.event === body.fills);
    const number = open ? open.number : ahead.next_hand++;
    // A scoreless tie is written as 0 for the opener's side.
    const side = body.winner || (!open && ahead.opener ? sideOf(match, ahead.opener) : null);
    const line = { ...factsOf(body), kind: "hand", number, side, isNew: true, timeUp: !open && timeUp(body) };
    lines = open ? lines.map((one) => (one === open ? line : one)) : [...lines, line];
    ahead.questions = ahead.questions.filter((one) => one.event !== open?.event);
    if (open) return;
    passTheSalida(body);
    ahead.opening_pass_paid = false;
  }

  function correctHand(body, label) {
    const line = lines.find((one) => one.event === body.event);
    if (!line) return;
    const explanation = { ...line.explanation, message: label, message_es: label };
    Object.assign(line, factsOf(body), { side: body.winner, explanation, edited: true, isChanged: true });
    if (!isLastHand(line)) return;
    ahead.opener = ahead.last_opener;
    passTheSalida(line);
  }

  function addPass(body) {
    const { kind, side } = body;
    addLine("bonus", `${kind}_pass`, side, passPoints(rules, body));
    if (kind !== "opening") return;
    ahead.opening_pass_paid = true;
    if (!ahead.opener || sideOf(match, ahead.opener) !== side)
      Object.assign(ahead, { opener: side, shuffler: null });
  }

  const addInfraction = ({ seat, offence }) =>
    lines.push({ seat, offence, side: sideOf(match, seat), isNew: true });

  function remove(event) {
    const line = lines.find((one) => one.event === event);
    if (isLastHand(line)) Object.assign(ahead, { opener: ahead.last_opener, shuffler: null });
    if (line?.kind === "hand") ahead.next_hand--;
    lines = lines.filter((one) => one !== line);
    ahead.leaving.push(event);
    ahead.questions = ahead.questions.filter((one) => one.event !== event);
  }

  for (const { path, body, label } of writes) {
    if (path === "hands") addHand(body);
    else if (path.startsWith("hands/")) correctHand(body, label);
    else if (path === "bonuses" && body.kind === "ends") addLine("ends", "ends", body.side, body.points);
    else if (path === "bonuses") addPass(body);
    else if (path === "infractions") addInfraction(body);
    else if (path === "opener") Object.assign(ahead, { opener: body.opener, shuffler: null });
    else if (path === "redeals") ahead.opening_pass_paid = false;
    else if (path === "adjustments")
      addLine("adjustment", body.points ? "adjustment" : "caballeros", body.side, body.points ?? CABALLEROS);
    else if (["undo", "removals", "answers"].includes(path) && body.event) remove(body.event);
    awaitsAnswer ||= path === "answers"; // only the server knows what the other version pays
  }
  ahead.warned = penalise(lines);
  const provisional = match.provisional && (awaitsAnswer || ahead.questions.length > 0);
  const { lines: counted, ...totals } = recount(match, lines, provisional);
  ahead.lines = ahead.lines.map((line) => counted.find((one) => one.event === line.event) ?? line);
  ahead.unsent = counted.filter((line) => line.isNew);
  return Object.assign(ahead, totals);
}

// The match whose score this phone shows: the server's, or its own count while it cannot send.
/** @param {Match} match */
export function asShown(match) {
  const writes = unsent(match);
  if (!writes.length || (table.online && table.hasKey && !writes[0].delay))
    return { ...match, isUnsent: false, next: null };
  const ahead = asWritten(match);
  const after = match.tournament ? [] : ahead.unsent.filter((line) => !line.counted);
  const next = after.length ? recount(match, after).score : null;
  return { ...ahead, shutout: false, six_love: false, isUnsent: true, next };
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
