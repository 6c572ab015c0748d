// The points to win: the usual ones at a tap, and a field for any other.
import { button, group, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { labelOf } from "./rules-text.js";

// The targets on offer for each value of `worth`.
const USUAL = { pips: [100, 150, 200], fives: [100, 150, 250], tens: [10, 20, 30], one: [4, 6, 10] };
const MOST_POINTS = 100000;

export const usualTargets = (worth = "pips") => USUAL[worth];

// `onChoose` gets the points, or null once the field is emptied. `show` marks the target in force.
export function targetChooser(onChoose) {
  const other = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MOST_POINTS,
    placeholder: t("otherTarget"),
    "aria-label": t("otherTarget"),
    oninput: () => other.validity.valid && onChoose(other.valueAsNumber || null),
  });
  let usual = usualTargets();
  const choose = (index) => () => {
    other.blur();
    onChoose(usual[index]);
  };
  const buttons = usual.map((_, index) => button("", choose(index), { look: "number" }));

  function show(target, worth) {
    usual = usualTargets(worth);
    const isOther = !usual.includes(target);
    buttons.forEach((one, index) => {
      one.textContent = String(usual[index]);
      one.setAttribute("aria-pressed", String(usual[index] === target));
    });
    other.classList.toggle("chosen", isOther);
    // On the way to 1000 the field passes through 100, and must not be cleared then.
    if (document.activeElement !== other) other.value = isOther ? target : "";
  }

  return {
    element: group(labelOf("target"), h("div", { class: "targets" }, buttons, other)),
    show,
    reportValidity: () => other.reportValidity(),
  };
}
