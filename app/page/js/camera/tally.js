// How the camera's hands have gone at this table, and the file of those that it can learn from.
import { here } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/language.js";

const FATES = ["alone", "asked", "corrected"];

/** @param {Schemas["CameraTally"]} tally */
export function tallyCard(tally) {
  if (!FATES.some((fate) => tally[fate])) return null;
  const figure = (fate) => h("div", {}, h("dt", {}, t("fates")[fate]), h("dd", {}, tally[fate]));
  const file = { class: "button", href: here("/api/camera/hands.zip"), download: true };
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("camerasHands")),
    h("dl", { class: "fates" }, FATES.map(figure)),
    h("p", { class: "soft" }, t("handsKept", tally.most)),
    tally.kept > 0 && h("a", file, icon("save"), t("exportHands", tally.kept)),
  );
}
