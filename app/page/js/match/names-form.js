import { button, field, h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { PAIRS, SEATS, seatsOf } from "./sides.js";
import { matching, sameName } from "./suggestions.js";

const LONGEST_NAME = 40;
const MOST_SUGGESTED = 4;

export const nameInput = (props) =>
  h("input", { maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", ...props });

// Writes into `names` as people type. `known` are names used before, offered as suggestions.
export function namesForm(names, inPairs, known) {
  const rows = [];

  function pairName(pair) {
    const oninput = ({ target }) => (names[pair] = target.value);
    return field(
      t("pairName", t("sides")[pair]),
      nameInput({ value: names[pair], list: "known-pairs", oninput }),
    );
  }

  // Shows names to tap under a seat. They outlast its focus, which a tap on one of them takes away first.
  function suggest(row, seat, input) {
    const others = SEATS.filter((one) => one !== seat).map((one) => names[one] ?? "");
    const free = (known?.players ?? []).filter((name) => !others.some((one) => sameName(one, name)));
    const isKnown = free.some((name) => sameName(name, input.value));
    const choose = (name) => () => {
      names[seat] = input.value = name;
      redraw(row);
    };
    const offered = matching(free, isKnown ? "" : input.value).filter((name) => name !== input.value);
    rows.forEach((one) => redraw(one));
    redraw(
      row,
      offered.slice(0, MOST_SUGGESTED).map((name) => button(name, choose(name))),
    );
  }

  function players(seats) {
    const row = h("div", { class: "row suggested" });
    rows.push(row);
    const player = (seat) => {
      const onfocus = ({ target }) => suggest(row, seat, target);
      const oninput = (event) => {
        names[seat] = event.target.value;
        onfocus(event);
      };
      return field(t("sides")[seat], nameInput({ value: names[seat], onfocus, oninput }));
    };
    return [h("div", { class: "choices" }, seats.map(player)), row];
  }

  const team = (pair) =>
    h("div", { class: "stack team", "data-side": pair }, pairName(pair), players(seatsOf(pair)));
  return h(
    "div",
    { class: "stack" },
    inPairs ? PAIRS.map(team) : players(SEATS),
    h("p", { class: "soft" }, t("seatsHint")),
    h(
      "datalist",
      { id: "known-pairs" },
      (known?.pairs ?? []).map((value) => h("option", { value })),
    ),
  );
}
