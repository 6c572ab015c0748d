// A knockout's bracket: its last four rounds as a tree, and any before them as lists.
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { withMinus } from "../match/sides.js";
import { markedName } from "./parts.js";

export const LEVELS_IN_THE_TREE = 4;

/**
 * @param {Tournament} tournament
 * @param {Schemas["BracketMatch"]} match
 */
function box(tournament, match) {
  const line = (team, side) =>
    h(
      "p",
      { class: match.winner === side ? "won" : null },
      team?.length
        ? h("span", {}, markedName(tournament, team))
        : h("span", { class: "soft" }, t(team ? "noRival" : "notKnownYet")),
      match.points && h("b", {}, withMinus(match.points[side])),
    );
  return h(
    "li",
    {},
    h("div", {}, match.sides.map(line), match.misplaced && h("p", { class: "soft" }, t("beforeACorrection"))),
  );
}

/** @param {Tournament} tournament */
export function bracketView(tournament, withEarlyRounds = true) {
  const level = (matches) =>
    h(
      "div",
      { class: "level" },
      h("h2", {}, t("stageName", 2 * matches.length)),
      h(
        "ul",
        {},
        matches.map((match) => box(tournament, match)),
      ),
    );
  const { bracket, third_place: third } = tournament;
  return h(
    "div",
    { class: "bracket stack" },
    withEarlyRounds && bracket.slice(0, -LEVELS_IN_THE_TREE).map(level),
    h("div", { class: "tree" }, bracket.slice(-LEVELS_IN_THE_TREE).map(level)),
    third && h("div", { class: "level" }, h("h2", {}, t("thirdPlace")), h("ul", {}, box(tournament, third))),
  );
}
