// The parts of the score that the phone, the television and the history all show.
import { button, h, icon, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { takesOneTap } from "./keypad.js";
import { shutoutCheer } from "./presets.js";
import { beforeScore, fullName, nameOf, sidesOf, whoWon, withMinus } from "./sides.js";
import { rowName, winsTable } from "./wins.js";

// Widths in em, as in DejaVu Sans Bold, the widest of the usual system fonts.
const [DIGIT_WIDTH, MINUS_WIDTH] = [0.7, 0.84];
const LEADERS = 3;

// With `onAdd` each panel is a button, and a tie is null. `under(side)` gives what goes below it.
// `isUnsent` marks totals that only this phone has.
/**
 * @param {Match} match
 * @param {{ onAdd?: Function, under?: Function, isUnsent?: boolean }} [options]
 */
export function board(match, { onAdd, under, isUnsent } = {}) {
  const sides = sidesOf(match);
  const inRows = onAdd && match.rules.score_ends;
  return h(
    "div",
    {
      class: `board ${sides.length > 2 ? "several" : ""} ${sides.length === 3 ? "three" : ""} ${inRows ? "rows" : ""}`,
      "--across": sides.length,
    },
    sides.map((side) =>
      h("div", { class: "side", "data-side": side }, panel(match, side, onAdd, isUnsent), under?.(side)),
    ),
    onAdd &&
      takesOneTap(match) &&
      match.rules.tie === "nobody" &&
      button(t("enterTie"), () => onAdd(null), { look: "quiet tie", "data-key": "tie" }),
  );
}

// Drawn, so that it fills its card whatever the card's width and the size of the page's text.
function figure(points) {
  const width = DIGIT_WIDTH * String(Math.abs(points)).length + (points < 0 ? MINUS_WIDTH : 0);
  const size = Math.min(110, 200 / width);
  return svg(
    "svg",
    { class: "points", viewBox: "0 0 200 104", role: "img", "aria-label": withMinus(points) },
    svg("text", { x: 100, y: 52 + 0.36 * size, "font-size": size }, withMinus(points)),
  );
}

/** @param {Match} match */
function panel(match, side, onAdd, isUnsent) {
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
    figure(match.score[side]),
    h("span", { class: "needed" }, standing, isUnsent && h("i", {}, ` ${t("unsent")}`)),
    h("span", { class: "track" }, progress),
    onAdd &&
      h(
        "span",
        { class: "add" },
        icon("plus"),
        t(match.rules.score_ends ? "enterHandsEnd" : takesOneTap(match) ? "oneHand" : "enter"),
      ),
  );
}

/** @param {Match} match */
export function whoOpens(match) {
  if (match.opener) return t("opens", fullName(match, match.opener));
  return match.opening_tile ? t("firstOpener")[match.opening_tile] : t("openerUnknown");
}

/** @param {Match} match */
export function salida(match, onclick) {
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
      h("b", {}, whoOpens(match)),
      h("span", { class: "soft" }, [t("handNumber", match.next_hand), ...notes].filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {Match} match */
export const victory = (match, ...actions) =>
  h(
    "section",
    { class: "victory" },
    h("h2", {}, whoWon(match)),
    shutoutCheer(match) && h("p", { class: "pollona" }, shutoutCheer(match)),
    match.won_by !== "target" && h("p", {}, t("wonBy")[match.won_by]),
    actions,
  );

// Today's wins. Where more than one table's four have played, only the leaders, so that it stays short.
export function tally({ mayOpen = false } = {}) {
  const { evening } = table;
  const shown = evening.length > LEADERS + 1 ? evening.slice(0, LEADERS) : evening;
  const wins = shown.map((row) =>
    h("span", {}, h("span", { class: "clipped" }, beforeScore(rowName(row))), h("b", {}, ` ${row.won}`)),
  );
  const more = t("andMore", evening.length - shown.length);
  const openAll = () => openSheet(t("tonight")).show(winsTable(t("whoPlayed"), evening, Infinity));
  if (shown !== evening) wins.push(mayOpen ? h("button", { onclick: openAll }, more) : h("span", {}, more));
  return (
    wins.length > 0 &&
    h(
      "p",
      { class: "tally" },
      `${t("tonight")}: `,
      wins.map((one, index) => [index > 0 && " · ", one]),
    )
  );
}
