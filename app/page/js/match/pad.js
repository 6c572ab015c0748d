// The hands in columns, as on a paper pad.
import { h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { pendingHands } from "../core/outbox.js";
import { nameOf, sidesOf, signed } from "./sides.js";

/** @param {Match} match */
export const linesOf = (match) => [...match.hands, ...match.extras].sort((a, b) => a.event - b.event);

/**
 * @param {Match} match
 * @param {{ onOpen?: Function, whenEmpty?: any }} [options]
 */
export function pad(match, { onOpen, whenEmpty } = {}) {
  const sides = sidesOf(match);
  const rows = [
    ...linesOf(match).map((line) =>
      row(sides, line.kind === "hand" && line.number, line.side, entry(line, onOpen)),
    ),
    ...pendingHands(match).map(({ body }) => row(sides, body.number, body.winner, unsent(body))),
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
  return h("section", { class: "pad", "aria-label": t("pad"), tabindex: 0 }, content);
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
    line.ending === "tranque" && (line.winner ? names.tranque : names.tie),
    ...["capicua", "chuchazo", "touched", "photo", "edited"].map((flag) => line[flag] && names[flag]),
    line.sum?.premio && names.premio,
  ];
  const own = line.kind === "hand" ? ofHand : [names[line.explanation.reason]];
  return [...own, !line.counted && names.notCounted].filter(Boolean).join(" · ");
}

function entry(line, onOpen) {
  const scores = line.kind === "hand" || line.points !== 0;
  return h(
    onOpen ? "button" : "div",
    {
      class: `entry ${line.counted ? "" : "void"}`,
      "data-key": `line-${line.event}`,
      title: said(line.explanation),
      onclick: onOpen && (() => onOpen(line)),
    },
    scores && h("b", {}, signed(line.points)),
    scores && line.counted && line.side && h("span", {}, `= ${line.score[line.side]}`.replace("-", "−")),
    tags(line) && h("small", {}, tags(line)),
  );
}

const unsent = (body) =>
  h("div", { class: "entry pending" }, h("b", {}, signed(body.points ?? 0)), h("small", {}, t("unsent")));
