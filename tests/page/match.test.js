import assert from "node:assert/strict";
import { test } from "node:test";
import { remember } from "../../app/page/js/core/storage.js";
import { nextHandNumber } from "../../app/page/js/core/outbox.js";
import { acceptMatch, table } from "../../app/page/js/core/table.js";
import { scoreSeries } from "../../app/page/js/match/plot.js";
import { fullName, nameOf, sideOf } from "../../app/page/js/match/sides.js";

const score = (us, them) => ({ us, them });

test("a pair goes by its own name, then by its players', then by its side", () => {
  const names = [{ us: "Los Primos", south: "Ana" }, { south: "Ana", north: "Rosa" }, { south: "Ana" }];
  const shown = names.map((one) => nameOf({ names: one, score: score(0, 0) }, "us"));
  assert.deepEqual(shown, ["Los Primos", "Ana / Rosa", "Us"]);
});

test("a seat stands for its pair, unless each plays alone", () => {
  const pairs = { names: {}, score: score(0, 0) };
  assert.deepEqual([sideOf(pairs, "west"), fullName(pairs, "west")], ["them", "West (Them)"]);
  assert.equal(sideOf({ score: { west: 0 } }, "west"), "west");
});

test("the plot has one point for each counted hand, with its bonuses", () => {
  const line = (event, number, us, counted = true) => ({ event, number, counted, score: score(us, 0) });
  const hands = [line(2, 1, 45), line(3, 2, 60), line(4, 3, 99, false)];
  const [us] = scoreSeries({ score: score(60, 0), hands, extras: [line(1, 1, 25)] });
  assert.deepEqual(us, { side: "us", points: [0, 45, 60] });
});

test("a late answer does not take the page back to an older pad", () => {
  acceptMatch({ id: "first", revision: 5 });
  acceptMatch({ id: "first", revision: 4 });
  assert.equal(table.match.revision, 5);
  acceptMatch({ id: "second", revision: 0 });
  assert.equal(table.match.id, "second");
});

test("the next hand's number counts this match's unsent hands, but not refused ones", () => {
  const unsent = (match, number, problem) => ({ match, path: "hands", body: { number }, problem });
  remember("outbox", [unsent("this", 1), unsent("this", 2), unsent("this", 3, {}), unsent("other", 2)]);
  assert.equal(nextHandNumber({ id: "this", hands: [{}] }), 3);
});
