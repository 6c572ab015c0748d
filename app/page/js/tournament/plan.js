// A tournament's format, tables and tie-breaks, and its final.
import { button, field, group, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { openForm, select } from "./forms.js";
import { activeCount, isIndividual, send } from "./parts.js";

/** @type {Tournament["plan"]} */
const SWISS = {
  format: "swiss",
  tables: null,
  tie_breaks: ["wins", "efectividad", "points"],
  third_place: false,
};

function thirdPlaceChoice(isPlayed) {
  const list = select(Object.entries(t("playForThird")), String(isPlayed));
  return { label: field(t("thirdPlace"), list), read: () => list.value === "true" };
}

// `hasBracket`: a final is being played, which can have a match for third place as a knockout can.
export function planFields(plan = SWISS, hasBracket = false) {
  const third = thirdPlaceChoice(plan.third_place);
  const format = select(Object.entries(t("formats")), plan.format);
  const hint = h("p", { class: "soft" });
  const explain = () => {
    hint.textContent = t("formatHints")[format.value];
    third.label.hidden = !(hasBracket || format.value === "knockout");
  };
  format.onchange = explain;
  explain();
  const tables = h("input", { type: "number", min: 1, max: 256, value: plan.tables });
  const names = Object.entries(t("tieBreaks"));
  const order = names.map((_, n) =>
    select(n ? [["", t("noTieBreak")], ...names] : names, plan.tie_breaks[n] ?? ""),
  );
  // Choosing one that is already in the order makes the two change places.
  let chosen = order.map((list) => list.value);
  order.forEach((list, n) => {
    list.onchange = () => {
      const other = list.value && order[chosen.indexOf(list.value)];
      if (other && other === order[0] && !chosen[n]) list.value = "";
      else if (other) other.value = chosen[n];
      chosen = order.map((one) => one.value);
    };
  });
  return {
    format: [field(t("format"), format), hint],
    third: third.label,
    details: [
      field(t("howManyTables"), tables),
      h("p", { class: "soft" }, t("waitingHint")),
      group(
        t("rankBy"),
        h(
          "div",
          { class: "stack" },
          order.map((list, n) => field(t("tieBreakNumber", n + 1), list)),
        ),
      ),
    ],
    read: () => ({
      format: format.value,
      tables: tables.value ? Number(tables.value) : null,
      tie_breaks: chosen.filter(Boolean),
      third_place: third.read(),
    }),
  };
}

/** @param {Tournament} tournament */
function editPlan(tournament) {
  const { format, third, details, read } = planFields(tournament.plan, tournament.bracket?.length > 1);
  const begun = tournament.rounds > 1 || tournament.round?.started;
  openForm(t("tablesAndTieBreaks"), [!begun && format, third, details], t("save"), () =>
    send("PATCH", "/plan", read()),
  );
}

/** @param {Tournament} tournament */
export const planButton = (tournament) =>
  !tournament.closed &&
  button(t("tablesAndTieBreaks"), () => editPlan(tournament), { look: "quiet", icon: "settings" });

/** @param {Tournament} tournament */
export const finalSizes = (tournament) =>
  (isIndividual(tournament) ? [4, 8] : [2, 4, 8]).filter((size) => size <= activeCount(tournament));

// For a final that is drawn and has not started, with the same size, target and minutes.
/** @param {Tournament} tournament */
export const pairTheFinalAgain = ({ finalists, target, minutes }) =>
  send("POST", "/final", { size: finalists.length, target, minutes });

/** @param {Tournament} tournament */
export function openFinal(tournament) {
  const sizes = finalSizes(tournament);
  const size = select(
    sizes.map((count) => [count, t("theBest", count)]),
    tournament.finalists.length || sizes.filter((count) => count <= 4).at(-1),
  );
  const [target, minutes] = [tournament.target, tournament.minutes].map((value, n) =>
    h("input", { type: "number", min: 1 - n, max: 1000, value, required: true }),
  );
  const third = thirdPlaceChoice(tournament.plan.third_place);
  size.onchange = () => (third.label.hidden = Number(size.value) === sizes[0]);
  size.onchange(null);
  openForm(
    t("playAFinal"),
    [
      field(t("whoQualifies"), size),
      h("p", { class: "soft" }, t(isIndividual(tournament) ? "finalOfPlayers" : "finalOfPairs")),
      third.label,
      field(t("finalTarget"), target),
      field(t("finalMinutes"), minutes),
    ],
    t("pairTheFinal"),
    async () => {
      await send("PATCH", "/plan", { third_place: third.read() });
      await send("POST", "/final", {
        size: Number(size.value),
        target: Number(target.value),
        minutes: Number(minutes.value),
      });
    },
  );
}
