import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { waiting, write } from "../core/outbox.js";
import { nameOf, sideOf } from "./sides.js";

// One tap pays a pass, where the table's rules pay one.
/** @param {Match} match */
export function passButtons(match, side, then) {
  const { rules } = match;
  const mayHaveOpened = !match.opener || sideOf(match, match.opener) === side;
  const offered = [
    rules.opening_pass > 0 && mayHaveOpened && !match.opening_pass_paid && ["opening", rules.opening_pass],
    rules.all_pass > 0 && ["all", rules.all_pass],
  ].filter(Boolean);

  function passButton([kind, points]) {
    const [pass, which] = t("passes")[kind];
    const label = [h("small", {}, pass), `${which} +${points}`];
    const spoken = `${pass} ${which} +${points}, ${nameOf(match, side)}`;
    const pay = () => {
      // Two phones that show the same score send the same id, so the pass is paid once.
      const id = `pass-${kind}-${side}-${match.revision}-${waiting().filter((item) => !item.problem).length}`;
      write(match, "bonuses", { id, kind, side }, spoken);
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
