import assert from "node:assert/strict";
import { test } from "node:test";
import { matching } from "../../app/page/js/match/suggestions.js";

const KNOWN = ["Ana María", "Ramón", "Mariana", "María", "Yolanda", "Ana"];

test("two letters find a name, whatever its accents", () => {
  assert.deepEqual(matching(KNOWN, "ra"), ["Ramón"]);
  assert.deepEqual(matching(KNOWN, " MARIA"), ["María", "Mariana", "Ana María"]);
  assert.deepEqual(matching(KNOWN, ""), KNOWN);
});

test("a name that is one letter off is offered, unless it is short", () => {
  assert.deepEqual(matching(KNOWN, "Jolanda"), ["Yolanda"]);
  assert.deepEqual(matching(KNOWN, "Ramonn"), ["Ramón"]);
  assert.deepEqual(matching(KNOWN, "Ada"), []);
});
