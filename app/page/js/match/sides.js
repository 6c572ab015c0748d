import { h } from "../core/dom.js";
import { t } from "../core/language.js";

export const SEATS = ["south", "east", "north", "west"];
export const PAIRS = ["us", "them"];

/** @param {Sides} match */
export const sidesOf = (match) => /** @type {Match["on_the_board"]} */ (Object.keys(match.score));
/** @param {Sides} match */
export const inPairs = (match) => "us" in match.score;
export const seatAfter = (seat, steps = 1) => SEATS[(SEATS.indexOf(seat) + steps) % 4];
export const sideAfter = (side, steps = 1) =>
  side && (PAIRS.includes(side) ? PAIRS[(PAIRS.indexOf(side) + steps) % 2] : seatAfter(side, steps));
export const seatsOf = (side) => SEATS.filter((seat, index) => side === seat || side === PAIRS[index % 2]);
/** @param {Sides} match */
export const sideOf = (match, side) => (inPairs(match) ? PAIRS[SEATS.indexOf(seatsOf(side)[0]) % 2] : side);
/** @param {Sides} match */
export const hasPlayerNames = (match) => SEATS.some((seat) => match.names[seat]);

/** @param {Sides} match */
export function nameOf(match, side) {
  const players = seatsOf(side).map((seat) => match.names[seat]);
  return match.names[side] || (players.every(Boolean) ? players.join(" / ") : t("sides")[side]);
}

// A side's name, with its pair added to an unnamed seat: "Ana", but "South (Us)".
/** @param {Sides} match */
export function fullName(match, side) {
  const needsPair = inPairs(match) && SEATS.includes(side) && !match.names[side];
  return needsPair ? `${nameOf(match, side)} (${nameOf(match, sideOf(match, side))})` : nameOf(match, side);
}

/** @param {Sides} match */
export const sideOptions = (match, sides) =>
  sides.map((side) => ({
    label: h("span", {}, fullName(match, side)),
    value: side,
    "data-side": sideOf(match, side),
  }));

/** @param {Match["names"]} names */
export const namesBody = ({ us, them, ...players }) => ({ us, them, players });

export const presetName = (name) => (Object.hasOwn(t("presets"), name) ? t("presets")[name] : name);

export const withMinus = (points) => `${points}`.replace("-", "−");
export const signed = (points) => (points > 0 ? `+${points}` : withMinus(points));
