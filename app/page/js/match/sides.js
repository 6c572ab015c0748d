import { h } from "../core/dom.js";
import { listed, t } from "../core/language.js";

export const SEATS = ["south", "east", "north", "west"];
const ALL_SEATS = [...SEATS, "fifth", "sixth", "seventh", "eighth"];
export const PAIRS = ["us", "them"];

/** @param {Sides} match */
export const sidesOf = (match) => /** @type {Match["on_the_board"]} */ (Object.keys(match.score));
/** @param {Sides} match */
export const inPairs = (match) => "us" in match.score;
// The seats of that many players, in the order of play to the right. Two sit face to face.
export const seatsFor = (players) => (players === 2 ? ["south", "north"] : ALL_SEATS.slice(0, players));
/** @type {(match: Sides) => string[]} */
export const seatsAt = (match) => (inPairs(match) ? SEATS : sidesOf(match));

// `steps` go to the right, or to the left if they are negative.
export const seatAfter = (seat, steps = 1, among = SEATS) =>
  among.at((among.indexOf(seat) + steps) % among.length);
/** @param {Sides} match */
export const seatAfterIn = (match, seat, steps = 1) => seatAfter(seat, steps, seatsAt(match));
/** @param {Sides} match */
export const sideAfter = (match, side, steps = 1) =>
  side && seatAfter(side, steps, PAIRS.includes(side) ? PAIRS : seatsAt(match));
export const seatsOf = (side) =>
  PAIRS.includes(side) ? SEATS.filter((_, index) => side === PAIRS[index % 2]) : [side];
/** @param {Sides} match */
export const sideOf = (match, side) => (inPairs(match) ? PAIRS[SEATS.indexOf(seatsOf(side)[0]) % 2] : side);
/** @param {Sides} match */
export const hasPlayerNames = (match) => seatsAt(match).some((seat) => match.names[seat]);

// Whether the hands-free camera can follow this game. It cannot where the chain branches.
export const hasCamera = (match) => !match?.not_offered?.camera;

// What a side with no name is called. In Mexican Train the players are numbered, as up to eight play.
export const unnamed = (side, among, isTrain) =>
  isTrain ? t("playerNumber", among.indexOf(side) + 1) : t("sides")[side];

/** @param {Sides} match */
export function nameOf(match, side) {
  const players = seatsOf(side).map((seat) => match.names[seat]);
  const given = match.names[side] || (players.every(Boolean) && players.join(" / "));
  return given || unnamed(side, sidesOf(match), match.lowest_wins);
}

// A side's name, with its pair added to an unnamed seat: "Ana", but "South (Us)".
/** @param {Sides} match */
export function fullName(match, side) {
  const needsPair = inPairs(match) && SEATS.includes(side) && !match.names[side];
  return needsPair ? `${nameOf(match, side)} (${nameOf(match, sideOf(match, side))})` : nameOf(match, side);
}

/** @param {Sides & Pick<Match, "winners">} match */
export function whoWon(match) {
  const names = match.winners.map((side) => nameOf(match, side));
  return t(names.length > 1 ? "shareTheWin" : "wins", listed(names));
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
// "Ana 30", but "Player 2: 30".
export const beforeScore = (name) => (/\d$/.test(name) ? `${name}:` : name);
export const withScore = (name, points) => `${beforeScore(name)} ${points}`;
export const signed = (points) => (points > 0 ? `+${points}` : withMinus(points));
