// The points to win: the usual ones at a tap, and a field for any other.
import { button, group, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { labelOf } from "./rules-text.js";

const USUAL = [100, 150, 200];
const MOST_POINTS = 100000;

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
  const choose = (points) => () => {
    other.blur();
    onChoose(points);
  };
  const buttons = USUAL.map((points) => button(String(points), choose(points), { look: "number" }));

  function show(target) {
    const isOther = !USUAL.includes(target);
    buttons.forEach((one, index) => one.setAttribute("aria-pressed", String(USUAL[index] === target)));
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
