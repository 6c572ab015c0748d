import { button, field, h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { PAIRS, seatsFor, seatsOf, unnamed } from "./sides.js";
import { matching, sameName } from "./suggestions.js";

const LONGEST_NAME = 40;
const MOST_SUGGESTED = 4;

export const nameInput = (props) =>
  h("input", { maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", ...props });

const seatLabel = (seat, rules) => unnamed(seat, seatsFor(rules.players), rules.lowest_wins);

// Asks about each name that is in two seats, as a ranking knows players by name. For two people, it
// numbers the second in `names`. False if somebody wants to type again.
export async function tellApart(names, rules) {
  const playing = seatsFor(rules.players);
  const isTaken = (name, seats) => seats.some((seat) => names[seat] && sameName(names[seat], name));
  for (const [index, seat] of playing.entries()) {
    const name = names[seat]?.trim();
    if (!(name && isTaken(name, playing.slice(0, index)))) continue;
    const numbered = playing.map((_, before) => `${name.slice(0, LONGEST_NAME - 2)} ${before + 2}`);
    const free = numbered.find((one) => !isTaken(one, playing));
    const options = [
      { label: t("twoPeople", seatLabel(seat, rules), free), value: free },
      { label: t("changeAName"), value: null },
    ];
    const chosen = await ask(t("inTwoSeats", name), options, { hint: t("inTwoSeatsHint"), layout: "menu" });
    if (!chosen) return false;
    names[seat] = chosen;
    for (const input of document.querySelectorAll("input"))
      if (input.dataset.seat === seat) input.value = chosen;
  }
  return true;
}

// The second of two players sits at north, and the second of more at east. Where players are
// numbered, a name keeps its number when the rules change.
export function keepNumbers(names, before, rules) {
  if (!rules.lowest_wins || (before.players === 2) === (rules.players === 2)) return;
  [names.east, names.north] = [names.north, names.east];
}

// Two to a row, so that the suggested names show right under the field.
const inTwos = (seats) => seats.flatMap((_, index) => (index % 2 ? [] : [seats.slice(index, index + 2)]));

// Writes into `names` as people type. `known` are names used before, offered as suggestions.
export function namesForm(names, rules, known) {
  const playing = seatsFor(rules.players);
  const inPairs = rules.sides === "pairs";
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
    const others = playing.filter((one) => one !== seat).map((one) => names[one] ?? "");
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
      return field(
        seatLabel(seat, rules),
        nameInput({ value: names[seat], "data-seat": seat, onfocus, oninput }),
      );
    };
    return [h("div", { class: "choices" }, seats.map(player)), row];
  }

  const team = (pair) =>
    h("div", { class: "stack team", "data-side": pair }, pairName(pair), players(seatsOf(pair)));
  return h(
    "div",
    { class: "stack" },
    inPairs ? PAIRS.map(team) : inTwos(playing).map(players),
    !rules.lowest_wins && h("p", { class: "soft" }, t("seatsHints")[playing.length]),
    h(
      "datalist",
      { id: "known-pairs" },
      (known?.pairs ?? []).map((value) => h("option", { value })),
    ),
  );
}
