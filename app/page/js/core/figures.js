// A table of numbers on a card.
import { button, h } from "./dom.js";
import { t } from "./language.js";

// Each row is a name and then its cells. Rows after the first `shown` wait behind a button.
export function figures(titles, rows, shown = Infinity) {
  const row = ([name, ...cells], index) =>
    h(
      "tr",
      { hidden: index >= shown },
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const head = titles.map((title) => h("th", { scope: "col" }, title));
  const body = h("tbody", {}, rows.map(row));
  const showAll = ({ currentTarget }) => {
    for (const one of body.rows) one.hidden = false;
    currentTarget.remove();
  };
  return h(
    "div",
    { class: "card" },
    h("table", { class: "figures wraps" }, h("thead", {}, h("tr", {}, head)), body),
    rows.length > shown && button(t("showAll"), showAll, { look: "quiet" }),
  );
}
