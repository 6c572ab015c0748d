// Who is paid for a tied tranque, where the rules pay somebody.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask, openSheet } from "../core/sheet.js";
import { winnerOfTie } from "./payout.js";
import { inPairs, nameOf, sideOf, sideOptions, sidesOf } from "./sides.js";

/** @param {Match} match */
export const tieRule = (match) => `${t("options").tie[0]}: ${t("options").tie[1][match.rules.tie]}`;

// Resolves with the seats that are level, or with undefined if the sheet is dismissed.
/** @param {Match} match */
function askWhoTied(match) {
  return new Promise((resolve) => {
    const sheet = openSheet(t("whoTied"), { onclose: resolve });
    const level = new Set();
    const done = () => {
      resolve([...level]);
      sheet.close();
    };
    const toggle = (seat) => () => {
      if (!level.delete(seat)) level.add(seat);
      draw();
    };
    const seatButton = (seat) =>
      button(h("span", { class: "clipped" }, nameOf(match, seat)), toggle(seat), {
        "data-side": seat,
        "aria-pressed": level.has(seat),
      });
    const draw = () =>
      sheet.show(
        [h("p", {}, t("whoTiedHint")), h("div", { class: "choices" }, sidesOf(match).map(seatButton))],
        button(t("theyTied"), done, { look: "primary", disabled: level.size < 2 }),
      );
    draw();
  });
}

// `opener` is the hand's, if it is known. Resolves with undefined if a question is dismissed.
/** @param {Match} match */
export async function askWhoIsPaid(match, opener) {
  const { tie } = match.rules;
  const known = tie === "opener" && opener;
  const sides = sideOptions(match, sidesOf(match));
  if (inPairs(match)) return known ? sideOf(match, known) : ask(t("tie"), sides, { hint: tieRule(match) });
  const level = sides.length === 2 ? sidesOf(match) : await askWhoTied(match);
  const seat = level && (known || (await ask(t(tie === "opener" ? "whoOpenedIt" : "whoBlockedIt"), sides)));
  return seat && winnerOfTie(match, level, seat);
}
