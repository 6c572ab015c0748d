import assert from "node:assert/strict";
import { test } from "node:test";
import { rulesSummary } from "../../app/page/js/setup/rules-text.js";

const usual = {
  ...{ set: 6, sides: "pairs", target: 200, minutes: 0, count: "opponents", tranque: "pair", capicua: 25 },
  ...{
    opening_pass: 0,
    opening_pass_after: "double",
    premios: [],
    next_opener: "winner",
    direction: "right",
  },
};
const summary = (changes, most) => rulesSummary({ ...usual, ...changes }, usual, most);

test("the usual rules say what they are, whatever the target", () => {
  assert.equal(
    summary({ target: 150 }),
    "Double six · to 150 · the winners score the opponents' tiles · capicúa 25 · a tranque goes to the lower pair",
  );
});

test("players who are each alone are told of no pair", () => {
  assert.match(rulesSummary({ ...usual, sides: "individual" }), /a tranque goes to the lowest player$/);
});

test("other rules say how they differ, the weightiest first", () => {
  const changes = { direction: "left", capicua: 0, premios: [100, 75], minutes: 25 };
  assert.equal(
    summary(changes),
    "Double six · to 200 · 25 min · no capicúa · premios 100, 75 · play goes to the left",
  );
  assert.equal(summary(changes, 2), "Double six · to 200 · 25 min · no capicúa · and 2 more");
});

test("the terms of a bonus are told only where it is paid", () => {
  assert.equal(summary({ set: 9, opening_pass_after: "any" }), "Double nine · to 200");
  assert.match(
    summary({ opening_pass: 25, opening_pass_after: "any" }),
    /opening pass 25 · .* after any tile$/,
  );
});
