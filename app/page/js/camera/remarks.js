// Said once, where the table plays otherwise than its rules: the other way round, or with more tiles.
import { call, reporting } from "../core/api.js";
import { button, h, shield } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { mayStartCubano, startCubano } from "../match/cubano.js";

function remark(name, words, offer) {
  const takeNote = reporting(() => {
    shield();
    return call("DELETE", `/api/camera/remarks/${name}`);
  });
  return h(
    "section",
    { class: "card seen remark", "aria-label": t("remarks")[name] },
    h("p", {}, words),
    h("div", { class: "row even" }, offer, button(t(offer ? "keepTheRules" : "understood"), takeNote)),
  );
}

/** @param {Match} match */
export function remarkCard(match) {
  const { direction, set } = table.camera.remarks;
  if (!set) return direction && remark("direction", t("playedTheOtherWay")[direction]);
  if (!mayStartCubano(match)) return remark("set", t("largerSet"));
  const start = reporting(() => startCubano(match));
  const words = [t("largerSet"), match.hands.length > 0 && t("unfinishedStays")].filter(Boolean).join(" ");
  return remark("set", words, button(t("playCubano"), start, { look: "primary" }));
}
