// Mexican Train's hands, which have a number for each player, once this phone's writes have arrived.
import { sidesOf } from "./sides.js";

/** @param {Match["rules"]} rules */
export const leftoverPips = (rules, tiles) =>
  tiles.reduce((sum, { pips: [first, second] }) => sum + (first + second || rules.double_blank), 0);

// Those with the lowest total.
/** @param {Sides} match */
export function lowest(match) {
  const least = Math.min(...Object.values(match.score));
  return sidesOf(match).filter((side) => match.score[side] === least);
}

// A number that `isUnsent` is only on this phone. `leaving` are the entries to be taken back.
/** @param {Match} match */
export function roundsAsWritten(match, writes) {
  const sides = sidesOf(match);
  /** @type {(Schemas["LeftRound"] & { left: Record<string, { isUnsent?: boolean }> })[]} */
  const rounds = match.rounds.map((round) => ({ ...round, left: { ...round.left } }));
  const ahead = { ...match, rounds, lines: match.extras, unsent: [], leaving: [] };
  if (!writes.length) return ahead;

  function fill(number, left) {
    for (const [side, pips] of Object.entries(left))
      rounds[number - 1].left[side] = { ...rounds[number - 1].left[side], pips, isUnsent: true };
  }

  // Only the server knows what a correction replaced, so one that is undone keeps its number here.
  function remove(event, isUndo) {
    ahead.leaving.push(event);
    for (const { left } of rounds)
      for (const side of sides)
        if (left[side]?.event === event && !(isUndo && left[side].edited)) delete left[side];
  }

  function answer({ event, keep }) {
    const question = ahead.questions.find((one) => one.event === event);
    if (question?.kind === "left" && keep === "write")
      fill(question.about, { [question.side]: question.pips.write });
    ahead.questions = ahead.questions.filter((one) => one !== question);
  }

  for (const { path, body } of writes) {
    if (body.left) fill(body.number ?? Number(path.split("/")[1]), body.left);
    else if (path === "adjustments")
      ahead.unsent.push({ kind: "adjustment", tag: "adjustment", ...body, counted: true });
    else if (path === "answers") answer(body);
    else if (["undo", "removals"].includes(path) && body.event) remove(body.event, path === "undo");
  }
  for (const round of rounds) {
    round.waiting_for = sides.filter((side) => !round.left[side]);
    round.closed = !round.waiting_for.length;
  }
  const extras = [...match.extras.filter((line) => !ahead.leaving.includes(line.event)), ...ahead.unsent];
  const totalOf = (side) =>
    [
      ...rounds.filter((round) => round.closed).map((round) => round.left[side].pips),
      ...extras.filter((line) => line.counted && line.side === side).map((line) => line.points),
    ].reduce((sum, points) => sum + points, 0);
  ahead.score = Object.fromEntries(sides.map((side) => [side, totalOf(side)]));
  const open = rounds.find((round) => !round.closed);
  const provisional = ahead.questions.length > 0;
  const winners = open || provisional ? [] : lowest(ahead);
  return Object.assign(ahead, {
    provisional,
    winners,
    winner: winners[0] ?? null,
    won_by: winners.length ? "hands" : null,
    next_hand: open?.number ?? rounds.length + 1,
    waiting_for: open?.waiting_for ?? [],
    opening_double: open?.double ?? null,
  });
}
