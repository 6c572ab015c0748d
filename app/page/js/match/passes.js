import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { opensWithADouble, passPoints } from "./payout.js";
import { nameOf, sideOf } from "./sides.js";
import { asWritten } from "./unsent.js";

// One tap pays a pass, where the table's rules pay one.
/** @param {Match} match */
export function passButtons(match, side, then) {
  const ahead = asWritten(match);
  const { rules, opener, opening_pass_paid: paid } = ahead;
  const mayHaveOpened = !opener || sideOf(match, opener) === side;
  const [double, mixed] = [{ kind: "opening" }, { kind: "opening", after_double: false }];
  const mixedPaysOtherwise =
    !opensWithADouble(ahead) && ![0, passPoints(rules, double)].includes(passPoints(rules, mixed));
  const openings = mixedPaysOtherwise ? { afterDouble: double, afterMixed: mixed } : { opening: double };
  const offered = Object.entries({ ...(mayHaveOpened && !paid && openings), all: { kind: "all" } }).filter(
    ([, body]) => passPoints(rules, body) > 0,
  );

  function passButton([name, body]) {
    const [pass, which] = t("passes")[name];
    const points = passPoints(rules, body);
    const label = [h("small", {}, pass), `${which} +${points}`];
    const spoken = `${pass} ${which} +${points}, ${nameOf(match, side)}`;
    const pay = () => {
      write(match, "bonuses", { ...body, side }, spoken);
      then?.();
    };
    const title =
      body.kind === "opening"
        ? t("openingPassTerms", rules.opening_pass_after === "double", rules.opening_pass_needs_partner)
        : null;
    return button(label, pay, { "data-side": side, "aria-label": spoken, title });
  }

  return offered.length > 0 && h("div", { class: "passes" }, offered.map(passButton));
}
