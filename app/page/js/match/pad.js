// The hands in columns, as on a paper pad.
import { h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { roundsPad } from "./rounds-pad.js";
import { nameOf, sidesOf, signed, withMinus } from "./sides.js";
import { asWritten } from "./unsent.js";

export { linesOf } from "./unsent.js";

/**
 * @param {Match} match
 * @param {{ onOpen?: Function, onHand?: Function, whenEmpty?: any }} [options]
 */
export function pad(match, { onOpen, onHand, whenEmpty } = {}) {
  if (match.rules.lowest_wins) return roundsPad(match, { onOpen, onHand });
  const sides = sidesOf(match);
  const ahead = asWritten(match);
  const { lines } = ahead;
  const openAt = (index) =>
    ahead.questions.filter((one) => one.row === index).map((one) => row(sides, one.number, null, open()));
  const rows = [
    ...lines.flatMap((line, index) => [
      ...openAt(index),
      row(
        sides,
        line.kind === "hand" && line.number,
        line.side,
        entry(line, onOpen, ahead.leaving.includes(line.event)),
      ),
    ]),
    ...openAt(lines.length),
    ...ahead.unsent.map((line) => row(sides, line.number, line.side, unsent(match, line))),
  ];
  const head = h(
    "tr",
    {},
    h(
      "th",
      { scope: "col" },
      h("span", { "aria-hidden": true }, "#"),
      h("span", { class: "unseen" }, t("hand")),
    ),
    sides.map((side) => h("th", { scope: "col", class: "clipped", "data-side": side }, nameOf(match, side))),
  );
  const content = rows.length ? h("table", {}, h("thead", {}, head), h("tbody", {}, rows)) : whenEmpty;
  return h(
    "section",
    { class: "pad", "aria-label": t("pad"), tabindex: 0, "--across": sides.length },
    content,
  );
}

function row(sides, number, owner, content) {
  const cells = owner
    ? sides.map((side) => h("td", { "data-side": side }, side === owner && content))
    : h("td", { colspan: sides.length }, content);
  return h("tr", {}, number ? h("th", { scope: "row" }, number) : h("td"), cells);
}

function tags(line) {
  const names = t("tags");
  const ofHand = [
    line.resets && names.resets,
    line.ending === "tranque" && (line.winner ? names.tranque : names.tie),
    ...["capicua", "chuchazo", "touched", line.replay ? "replay" : "photo", "edited"].map(
      (flag) => line[flag] && names[flag],
    ),
    line.sum?.premio && names.premio,
  ];
  const own = line.kind === "hand" ? ofHand : [names[line.tag ?? line.explanation.reason]];
  return [...own, !line.counted && names.notCounted, line.isChanged && t("unsent")]
    .filter(Boolean)
    .join(" · ");
}

const total = (line) => line.counted && line.side && h("span", {}, `= ${withMinus(line.score[line.side])}`);

function entry(line, onOpen, leaving) {
  const scores = line.kind === "hand" || line.points !== 0;
  return h(
    onOpen ? "button" : "div",
    {
      class: `entry ${line.counted && !leaving ? "" : "void"} ${line.isChanged ? "pending" : ""}`,
      "data-key": `line-${line.event}`,
      title: said(line.explanation),
      onclick: onOpen && (() => onOpen(line)),
    },
    scores && h("b", {}, signed(line.points)),
    scores && !leaving && total(line),
    leaving ? h("small", {}, t("toBeUndone")) : tags(line) && h("small", {}, tags(line)),
  );
}

const open = () => h("div", { class: "entry open" }, h("b", {}, "?"), h("small", {}, t("awaitsAnswer")));

/** @param {Match} match */
function unsent(match, line) {
  const about = line.tag ? t("tags")[line.tag] : tags({ ...line, counted: true });
  const late = !line.counted && (match.tournament ? t("tags").notCounted : t("forTheNext"));
  const notes = [about, late, t("unsent")].filter(Boolean).join(" · ");
  const points = line.kind !== "warning" && [h("b", {}, signed(line.points)), total(line)];
  return h("div", { class: "entry pending" }, points, h("small", {}, notes));
}
