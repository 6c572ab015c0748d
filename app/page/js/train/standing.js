// Where a Mexican Train match stands: the double that opens, whom the hand waits for, and the totals.
import { h, icon } from "../core/dom.js";
import { listed, t } from "../core/language.js";
import { lowest } from "../match/rounds.js";
import { nameOf, sidesOf, withMinus } from "../match/sides.js";
import { drawTile } from "../photo/tile.js";

const MOST_NAMED = 3;

// `ahead` is the match as written, here and below.
export function opening(ahead) {
  const { opening_double: double, next_hand: number, rounds } = ahead;
  return (
    double !== null &&
    h(
      "div",
      { class: "opening" },
      drawTile([double, double]),
      h(
        "p",
        {},
        h("b", {}, t("doubleOpens", double)),
        h("span", { class: "soft" }, `${t("handOf", number, rounds.length)} · ${t("lowestWins")}`),
      ),
    )
  );
}

// Nothing until somebody has entered, as the hand is still being played.
export function waitingWords(ahead, most = MOST_NAMED) {
  if (ahead.opening_double === null) return ahead.winner ? null : t("winWaitsForAnswer");
  const names = ahead.waiting_for.map((side) => nameOf(ahead, side));
  if ([0, sidesOf(ahead).length].includes(names.length)) return null;
  return names.length > most ? t("waitsForSome", names.length) : t("waitsFor", listed(names), names.length);
}

export function waitingFor(ahead, most = MOST_NAMED) {
  const words = waitingWords(ahead, most);
  return words && h("p", { class: "waits", role: "status" }, words);
}

// A name that does not fit is cut short, but not the number that ends it, as in "Player 2".
function keepingItsNumber(name) {
  const [, words = name, number] = name.match(/^(.+)( \d)$/) ?? [];
  return [h("span", { class: "clipped" }, words), number && h("span", {}, number)];
}

// Each player's total in `shown`, and their number in the hand in play. With `onEnter` each is a button.
// They keep their seats' order, so that none moves from under a finger, unless they are `ranked`.
/**
 * @param {Match} shown
 * @param {Props} ahead
 * @param {{ onEnter?: Function, own?: string, ranked?: boolean }} [options]
 */
export function standings(shown, ahead, { onEnter, own, ranked } = {}) {
  const sides = sidesOf(shown);
  const round = ahead.rounds[ahead.next_hand - 1];
  const hasTotals = shown.rounds.some((one) => one.closed);
  const leaders = hasTotals ? lowest(shown) : [];
  const placeOf = (side) => 1 + sides.filter((other) => shown.score[other] < shown.score[side]).length;
  if (ranked) sides.sort((a, b) => shown.score[a] - shown.score[b]);

  function state(side) {
    const left = round?.left[side];
    if (shown.winners.includes(side)) return t("won");
    if (left) return [icon("check"), left.pips, left.isUnsent && h("i", {}, t("unsent"))];
    return round && onEnter && [icon("plus"), t("enterLeft")];
  }

  const card = (side) =>
    h(
      onEnter ? "button" : "div",
      {
        class: `rider ${leaders.includes(side) ? "leads" : ""} ${round?.left[side] ? "in" : ""}`,
        "data-side": side,
        "data-key": side,
        onclick: onEnter && (() => onEnter(side)),
      },
      h(
        "span",
        { class: "name" },
        keepingItsNumber(nameOf(shown, side)),
        side === own && h("small", {}, t("you")),
      ),
      h("b", { class: "points" }, withMinus(shown.score[side])),
      h("span", { class: "now" }, state(side)),
      hasTotals && h("span", { class: "place" }, t("place", placeOf(side))),
    );
  return h("div", { class: "riders", "--across": sides.length }, sides.map(card));
}
