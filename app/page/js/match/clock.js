// The clock of a timed match. On a tournament's own pages it is the round's.
import { countdown, timeLeft } from "../core/countdown.js";
import { clockAge, table } from "../core/table.js";

function secondsLeft() {
  const { clock, minutes } = table.tournament ?? { clock: table.match?.clock, ...table.match?.rules };
  return timeLeft(minutes, clock, clockAge());
}

/** @param {Match} match */
export const isTimed = (match) => match.rules.minutes > 0 && !match.winner;
/** @param {Match} match */
export const timeIsUp = (match) => isTimed(match) && secondsLeft() === 0;

export const clockFace = () => countdown(`clock ${secondsLeft() ? "" : "over"}`, secondsLeft);
