// Mexican Train's pad: a row for each double, a column for each player, and the totals under them.
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { lowest } from "./rounds.js";
import { nameOf, sidesOf, signed, withMinus } from "./sides.js";
import { asShown, asWritten } from "./unsent.js";

const LETTERS_ACROSS = 34; // how many letters of names fit across a phone's pad
const WIDE_COLUMNS = 3; // how many columns of whole names fit

// Each name in `most` letters, or whole if that takes one more.
// Names that start alike end in the first letter that differs.
export function shortNames(names, most) {
  const spelt = names.map((name) => [...name]);
  const start = (letters) => letters.slice(0, most).join("");
  return spelt.map((letters) => {
    if (letters.length <= most + 1) return letters.join("");
    const alike = spelt.filter((other) => other !== letters && start(other) === start(letters));
    const own = letters.find(
      (letter, place) => alike.some((other) => other[place] !== letter) && letter.trim(),
    );
    return own ? letters.slice(0, most - 1).join("") + own : start(letters);
  });
}

// `onHand` gets a hand's number, and `onOpen` an adjustment's line. A `whole` pad has the hands to come.
/**
 * @param {Match} match
 * @param {{ onHand?: Function, onOpen?: Function, whole?: boolean }} options
 */
export function roundsPad(match, { onHand, onOpen, whole }) {
  const [sides, ahead, shown] = [sidesOf(match), asWritten(match), asShown(match)];
  const begun = ahead.rounds.findLastIndex((round) => round.waiting_for.length < sides.length) + 1;
  const rounds = whole ? ahead.rounds : ahead.rounds.slice(0, Math.max(begun, ahead.next_hand));
  const names = sides.map((side) => nameOf(match, side));
  // A column that is too narrow for "Player 1" would cut off the number.
  const titles = names.map((name, index) =>
    match.names[sides[index]] || sides.length <= WIDE_COLUMNS ? name : t("playerNumberBriefly", index + 1),
  );
  const short = shortNames(titles, Math.floor(LETTERS_ACROSS / sides.length));

  const heading = (side, index) =>
    h(
      "th",
      { scope: "col", "data-side": side, "aria-label": names[index] },
      h("span", { class: "short clipped" }, short[index]),
      h("span", { class: "whole clipped" }, titles[index]),
    );

  function cell(round, side) {
    const left = round.left[side];
    const isDue = round.number <= begun;
    if (!left)
      return h("td", { class: isDue && "due" }, isDue && h("span", { title: t("stillToCome") }, "…"));
    const looks = [left.isUnsent && "pending", left.in_question && "asked", left.pips === 0 && "out"];
    return h("td", { class: looks.filter(Boolean).join(" ") }, left.pips, left.in_question && "?");
  }

  function row(round) {
    const label = t("handAndDouble", round.number, round.double);
    const double = h("span", { "aria-hidden": true }, `${round.double}|${round.double}`);
    const title = [double, h("span", { class: "unseen" }, label)];
    return h(
      "tr",
      { class: round.closed ? "closed" : null, onclick: onHand && (() => onHand(round.number)) },
      h("th", { scope: "row" }, onHand ? h("button", { "data-key": `hand-${round.number}` }, title) : title),
      sides.map((side) => cell(round, side)),
    );
  }

  function extra(line) {
    const mayOpen = onOpen && line.event;
    const title = [
      h("span", { "aria-hidden": true }, "±"),
      h("span", { class: "unseen" }, t("tags").adjustment),
    ];
    const look = !line.counted || ahead.leaving.includes(line.event) ? "void" : !line.event && "pending";
    return h(
      "tr",
      { class: "closed", onclick: mayOpen ? () => onOpen(line) : null },
      h("th", { scope: "row" }, mayOpen ? h("button", {}, title) : title),
      sides.map((side) => h("td", { class: look }, side === line.side && signed(line.points))),
    );
  }

  const leaders = ahead.rounds.some((round) => round.closed) ? lowest(shown) : [];
  const total = (side) =>
    h("td", { "data-side": side, class: leaders.includes(side) && "leads" }, withMinus(shown.score[side]));
  const digits = Math.max(3, ...sides.map((side) => String(shown.score[side]).length));
  const extras = [...ahead.lines.filter((line) => line.points), ...ahead.unsent];
  return h(
    "section",
    {
      class: "pad rounds",
      "aria-label": t("pad"),
      tabindex: 0,
      "--across": sides.length,
      "--digits": digits,
      "--rows": rounds.length + extras.length + 2,
    },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("double")), sides.map(heading))),
      h("tbody", {}, extras.map(extra), rounds.map(row)),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("total")), sides.map(total))),
    ),
  );
}
