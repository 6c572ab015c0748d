// While it films: no picture, as the phone may face a player's rack. Only the score, dimly.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";

export function darkScreen(filming, placeAgain) {
  const { match, tables } = table;
  const side = (one) => h("li", {}, h("span", {}, nameOf(match, one)), h("b", {}, match.score[one]));
  return [
    h("h1", { class: tables?.length > 1 ? "" : "unseen" }, t("cameraOfTable", table.table ?? 1)),
    match ? h("ul", {}, sidesOf(match).map(side)) : h("p", {}, t("justPlay")),
    match?.provisional && h("p", {}, t("provisional")),
    h("p", { class: filming ? "life" : "" }, t(filming ? "filming" : "notFilming")),
    button(t("placeAgain"), placeAgain, { look: "quiet" }),
  ];
}
