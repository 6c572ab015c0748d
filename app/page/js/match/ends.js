// All Fives: one tap scores what the open ends add up to.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { nameOf } from "./sides.js";

/** @param {Match} match */
export function endsButtons(match, side) {
  function scoreButton(points) {
    const spoken = t("endsFor", points, nameOf(match, side));
    const pay = () => write(match, "bonuses", { kind: "ends", side, points }, spoken);
    return button(`+${points}`, pay, { "data-side": side, "aria-label": spoken });
  }
  const sums = Array.from({ length: match.most_for_ends / 5 }, (_, index) => 5 * (index + 1));
  return sums.length > 0 && h("div", { class: "fives" }, sums.map(scoreButton));
}
