// A set of rules in words, worked out from its values.
import { t } from "../core/language.js";

// The options that the summary of the usual rules lists. Other rules list how they differ from those.
const BASICS = ["set", "target", "count", "tranque", "capicua"];
// The order of options in a summary: those that change the score most, and then any other.
const FIRST = [
  "set",
  "sides",
  "target",
  "minutes",
  "draw",
  "score_ends",
  "worth",
  "streak",
  "count",
  "capicua",
  "opening_pass",
  "opening_pass_mixed",
  "all_pass",
  "chuchazo",
  "premios",
  "tranque",
];
// The options that only Mexican Train has, and the others that it uses.
const OF_THE_TRAIN = ["lowest_wins", "hands", "double_blank"];
const OF_ANY_GAME = ["set", "players"];
// For an option that qualifies another, whether it has any effect under these rules.
const APPLIES = {
  count: (rules) => rules.worth !== "one",
  capicua_needs: (rules) => rules.capicua,
  opening_pass_after: (rules) => rules.opening_pass || rules.opening_pass_mixed,
  opening_pass_mixed: (rules) => rules.opening_pass_mixed && rules.opening_pass_after === "any",
  opening_pass_needs_partner: (rules) => rules.opening_pass || rules.opening_pass_mixed,
  pass_bonus_can_win: (rules) => rules.opening_pass || rules.opening_pass_mixed || rules.all_pass,
};

export const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value));
export const labelOf = (key) => t("options")[key][0];
export const valueName = (key, value) => t("options")[key][1]?.[value] ?? (asText(value) || "—");

export const plainWords = (preset) => t("presetWords")[preset];

export const optionsOfTheGame = (rules) =>
  Object.keys(rules).filter(
    (key) => OF_ANY_GAME.includes(key) || OF_THE_TRAIN.includes(key) === Boolean(rules.lowest_wins),
  );
export const optionsInUse = (rules) =>
  optionsOfTheGame(rules).filter((key) => !APPLIES[key] || APPLIES[key](rules));
export const differences = (rules, other) =>
  optionsInUse(rules).filter((key) => asText(rules[key]) !== asText(other[key]));

function phrase(key, value) {
  const name = valueName(key, value);
  return t("phrases")[key]?.(value, name) ?? `${labelOf(key)} ${name}`.toLowerCase();
}

// The set and the target, then up to `most` ways in which `rules` differ from the `usual` ones.
export function rulesSummary(rules, usual = rules, most = Infinity) {
  if (rules.lowest_wins) {
    const told = { set: rules.set, hands: rules.hands || rules.set + 1, double_blank: rules.double_blank };
    return Object.entries(told)
      .flatMap(([key, value]) => (value ? phrase(key, value) : []))
      .join(" · ");
  }
  const differing = differences(rules, usual).filter((key) => key !== "target");
  const told = new Set([
    "set",
    "target",
    rules.minutes > 0 && "minutes",
    ...(differing.length ? differing : BASICS),
  ]);
  const keys = [...new Set([...FIRST, ...Object.keys(rules)])].filter((key) => told.has(key));
  const shown = keys.slice(0, 2 + most);
  const rest = keys.length > shown.length ? [t("andMore", keys.length - shown.length)] : [];
  // Without pairs, the lowest side is the lowest player.
  const worded =
    rules.sides === "individual" && rules.tranque === "pair" ? { ...rules, tranque: "player" } : rules;
  return [...shown.map((key) => phrase(key, worded[key])), ...rest].join(" · ");
}
