// The notices above a camera phone's screen.
import { button, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";

export function troublesOf({ sender, lens, isDark, isSlow, takeOver }) {
  const { state, refusal } = sender;
  if (state === "replaced") return warning(t("replaced"), button(t("useThisAgain"), takeOver));
  // An iPhone does not ask again if the camera is opened from a tap.
  const again = ["denied", "paused"].includes(lens.problem) && button(t("tryAgain"), () => lens.start());
  return [
    lens.problem && warning(t("lensProblems")[lens.problem], again),
    state === "offline" && warning(t("keepingFrames")),
    state === "refused" && warning(said(refusal)),
    table.camera.seats_to_confirm && warning(t("newViewHere")),
    table.camera.low_battery && warning(t("plugMeIn")),
    isSlow && warning(t("tooSlow")),
    isDark && lens.mayDoze && warning(t("mayDoze")),
  ];
}
