// The organiser's order for those who are level on every tie-break.
import { reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { markedName, pairName, send, showsTies } from "./parts.js";
import { pairTheFinalAgain } from "./plan.js";

// Asks for one place after another. A final that was drawn and has not started follows the answer.
export const settleTie = reporting(async (/** @type {Tournament} */ tournament, level) => {
  const [order, left] = [[], new Set(level)];
  while (left.size > 1) {
    const options = [...left].map((value) => ({ value, label: markedName(tournament, [value]) }));
    const title = t(order.length ? "whoIsNext" : "whoIsAhead");
    const chosen = await ask(title, options, { hint: t("settleTieHint"), layout: "menu" });
    if (chosen === undefined) return;
    order.push(chosen);
    left.delete(chosen);
  }
  const now = await send("PUT", "/tie", { order: [...order, ...left] });
  if (now.round?.stale && now.round.may_swap && now.finalists.length) await pairTheFinalAgain(now);
});

/** @param {Tournament} tournament */
export function tiesList(tournament) {
  const row = ({ pairs, settled }) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, pairs.map((one) => pairName(tournament, one)).join(", ")),
      button(t(settled ? "changeTheOrder" : "settleTie"), () => settleTie(tournament, pairs), {
        disabled: settled && tournament.closed,
      }),
    );
  return (
    showsTies(tournament) &&
    tournament.ties.length > 0 &&
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("ties")),
      h("ul", { class: "listed" }, tournament.ties.map(row)),
    )
  );
}
