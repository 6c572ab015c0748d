// How many play, and which game.
import { button, field, group, h, toggle } from "../core/dom.js";
import { t } from "../core/language.js";
import { labelOf, valueName } from "./rules-text.js";

// Each game's usual preset.
export const GAMES = { block: "parejas", robando: "robando", fives: "all-fives", train: "mexican-train" };
const PLAYERS = [2, 3, 4, 5, 6, 7, 8];
const DOUBLE_BLANK = 50;

export const gameOf = (rules) =>
  rules.lowest_wins ? "train" : rules.score_ends ? "fives" : rules.draw ? "robando" : "block";

// The presets and saved rules that a "queue" or a "tournament" can be played by.
export const rulesFor = (feature, { presets, saved, not_offered: notOffered }) =>
  Object.fromEntries(
    Object.entries({ ...presets, ...saved }).filter(([name]) => !notOffered[name]?.[feature]),
  );

export const mostPlayers = (game) => (game === "train" ? 8 : 4);
export const mayBePairs = (rules) => rules.players === 4 && !rules.lowest_wins;

// The rules for these `players` and `sides`, as far as their game allows. Null keeps the rules' own.
export function seated(rules, { players, sides }) {
  const own = { ...rules, players: Math.min(players ?? rules.players, mostPlayers(gameOf(rules))) };
  return { ...own, sides: mayBePairs(own) ? (sides ?? rules.sides) : "individual" };
}

const choices = (values, chosen, label, onChoose, props = null) =>
  values.map((value) =>
    button(label(value), () => onChoose(value), { "aria-pressed": value === chosen, ...props?.(value) }),
  );

export function playersChooser(rules, { onPlayers, onSides }) {
  const numbers = choices(PLAYERS, rules.players, String, onPlayers, () => ({ look: "number" }));
  const ways = choices(["pairs", "individual"], rules.sides, (one) => valueName("sides", one), onSides);
  return group(
    t("howManyPlay"),
    h("div", { class: "players" }, numbers),
    mayBePairs(rules) && h("div", { class: "choices ways" }, ways),
  );
}

export function gameChooser(rules, onGame) {
  const game = gameOf(rules);
  const tooMany = (one) => ({ disabled: rules.players > mostPlayers(one) });
  const games = choices(Object.keys(GAMES), game, (one) => t("games")[one], onGame, tooMany);
  return group(
    t("whichGame"),
    h("div", { class: "choices" }, games),
    h("p", { class: "soft game-words" }, t("gameWords")[game]),
  );
}

// What differs between tables that play Mexican Train. `onChange` gets the changed options.
/** @param {Match["rules"]} rules */
export function trainChooser({ set, hands, double_blank: blank }, onChange) {
  const onSet = (one) => onChange({ set: one, hands: hands > one ? 0 : hands });
  const lengths = Array.from({ length: set + 1 }, (_, lowest) => {
    const value = lowest ? set + 1 - lowest : 0;
    return h("option", { value, selected: value === hands }, t("handsDownTo", set, lowest));
  });
  const onchange = ({ target }) => onChange({ hands: Number(target.value) });
  const sets = choices([12, 9], set, (one) => valueName("set", one), onSet);
  return [
    group(labelOf("set"), h("div", { class: "choices" }, sets)),
    field(t("howManyHands"), h("select", { onchange, "data-key": "hands" }, lengths)),
    toggle(t("blankCounts", blank || DOUBLE_BLANK), blank, () =>
      onChange({ double_blank: blank ? 0 : DOUBLE_BLANK }),
    ),
  ];
}
