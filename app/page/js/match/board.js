// The parts of the score that the phone, the television and the history all show.
import { h, icon } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { fullName, nameOf, sideOf, sidesOf } from "./sides.js";

// With `onAdd` each panel is a button. `under(side)` gives what goes below it.
/**
 * @param {Match} match
 * @param {{ onAdd?: Function, under?: Function }} [options]
 */
export function board(match, { onAdd, under } = {}) {
  const sides = sidesOf(match);
  return h(
    "div",
    { class: `board ${sides.length > 2 ? "four" : ""}` },
    sides.map((side) =>
      h("div", { class: "side", "data-side": side }, panel(match, side, onAdd), under?.(side)),
    ),
  );
}

/** @param {Match} match */
function panel(match, side, onAdd) {
  const points = `${match.score[side]}`.replace("-", "−");
  const won = match.winner === side;
  const progress = h("span");
  progress.style.width = `${(100 * Math.max(match.score[side], 0)) / match.rules.target}%`;
  const standing = match.winner
    ? t(won ? "won" : "lost")
    : match.provisional
      ? t("provisional")
      : t("needed", match.needed[side]);
  return h(
    onAdd ? "button" : "div",
    { class: `panel ${won ? "won" : ""}`, "data-key": side, onclick: onAdd && (() => onAdd(side)) },
    h(
      "span",
      { class: `name clipped ${nameOf(match, side).length > 12 ? "long" : ""}` },
      nameOf(match, side),
    ),
    h("span", { class: `points ${points.length > 3 ? "long" : points.length === 3 ? "three" : ""}` }, points),
    h("span", { class: "needed" }, standing),
    h("span", { class: "track" }, progress),
    onAdd && h("span", { class: "add" }, icon("plus"), t("enter")),
  );
}

/** @param {Match} match */
export function salida(match, onclick) {
  const first =
    match.opener || match.next_hand > 1 ? t("openerUnknown") : t("firstOpener")[match.rules.first_opener];
  const notes = [
    match.shuffler && t("shuffles", nameOf(match, match.shuffler)),
    match.premio > 0 && t("premioOf", match.premio),
    ...match.touched.map((seat) => t("holdsTouched", nameOf(match, seat))),
  ];
  return h(
    onclick ? "button" : "div",
    { class: "salida", onclick, "data-key": "salida" },
    icon("opener"),
    h(
      "span",
      {},
      h("b", {}, match.opener ? t("opens", fullName(match, match.opener)) : first),
      h("span", { class: "soft" }, [t("handNumber", match.next_hand), ...notes].filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {Match} match */
export const victory = (match, ...actions) =>
  h(
    "section",
    { class: "victory" },
    h("h2", {}, t("wins", nameOf(match, sideOf(match, match.winner)))),
    match.shutout && h("p", { class: "pollona" }, t("pollona")),
    match.won_by !== "target" && h("p", {}, t("wonBy")[match.won_by]),
    actions,
  );

export const rowName = (row) => (row.side ? t("sides")[row.side] : row.name);

export function tally() {
  const wins = table.evening.map((row) => `${rowName(row)} ${row.won}`);
  return wins.length > 0 && h("p", { class: "tally" }, `${t("tonight")}: ${wins.join(" · ")}`);
}
