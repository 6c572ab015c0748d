import { field, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { PAIRS, SEATS, seatsOf } from "./sides.js";

const LONGEST_NAME = 40;

// Writes into `names` as people type. `known` are names used before, offered as suggestions.
export function namesForm(names, inPairs, known) {
  function input(side, label, list) {
    const oninput = ({ target }) => (names[side] = target.value);
    return field(
      label,
      h("input", {
        value: names[side],
        maxlength: LONGEST_NAME,
        list,
        autocomplete: "off",
        autocapitalize: "words",
        oninput,
      }),
    );
  }

  const player = (seat) => input(seat, t("sides")[seat], "known-players");
  const team = (pair) =>
    h(
      "div",
      { class: "stack team", "data-side": pair },
      input(pair, t("pairName", t("sides")[pair]), "known-pairs"),
      h("div", { class: "choices" }, seatsOf(pair).map(player)),
    );
  return h(
    "div",
    { class: "stack" },
    inPairs ? PAIRS.map(team) : h("div", { class: "choices" }, SEATS.map(player)),
    h("p", { class: "soft" }, t("seatsHint")),
    Object.entries(known ?? {}).map(([kind, list]) =>
      h(
        "datalist",
        { id: `known-${kind}` },
        list.map((value) => h("option", { value })),
      ),
    ),
  );
}
