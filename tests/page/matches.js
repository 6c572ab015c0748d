export const emptyMatch = (fields = {}, rules = {}) => ({
  ...{ id: "this", revision: 0, next_hand: 1, premio: 0, opener: null, score: { us: 0, them: 0 } },
  ...{ hands: [], extras: [], questions: [], writes: [], infractions: {} },
  rules: { premios: [], next_opener: "winner", ...rules },
  ...fields,
});
