// Matches won, by pair or by player.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";

export const rowName = (row) => (row.side ? t("sides")[row.side] : row.name);

export function winsTable(heading, rows, shown = 8) {
  if (!rows.length) return null;
  const row = (one, index) =>
    h(
      "tr",
      { hidden: index >= shown },
      h("th", { scope: "row" }, rowName(one)),
      [one.won, one.played, one.shutouts].map((count) => h("td", {}, count)),
    );
  const body = h("tbody", {}, rows.map(row));
  const showAll = ({ currentTarget }) => {
    for (const one of body.rows) one.hidden = false;
    currentTarget.remove();
  };
  const head = h(
    "tr",
    {},
    [heading, ...t("winsColumns")].map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "div",
    { class: "card" },
    h("table", { class: "figures wraps" }, h("thead", {}, head), body),
    rows.length > shown && button(t("showAll"), showAll, { look: "quiet" }),
  );
}
