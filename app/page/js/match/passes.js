import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { nameOf, sideOf } from "./sides.js";
import { asWritten } from "./unsent.js";

// One tap pays a pass, where the table's rules pay one.
/** @param {Match} match */
export function passButtons(match, side, then) {
  const { rules, opener, opening_pass_paid: paid } = asWritten(match);
  const mayHaveOpened = !opener || sideOf(match, opener) === side;
  const offered = [
    rules.opening_pass > 0 && mayHaveOpened && !paid && ["opening", rules.opening_pass],
    rules.all_pass > 0 && ["all", rules.all_pass],
  ].filter(Boolean);

  function passButton([kind, points]) {
    const [pass, which] = t("passes")[kind];
    const label = [h("small", {}, pass), `${which} +${points}`];
    const spoken = `${pass} ${which} +${points}, ${nameOf(match, side)}`;
    const pay = () => {
      write(match, "bonuses", { kind, side }, spoken);
      then?.();
    };
    const title =
      kind === "opening"
        ? t("openingPassTerms", rules.opening_pass_after === "double", rules.opening_pass_needs_partner)
        : null;
    return button(label, pay, { "data-side": side, "aria-label": spoken, title });
  }

  return offered.length > 0 && h("div", { class: "passes" }, offered.map(passButton));
}
