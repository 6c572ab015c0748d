import assert from "node:assert/strict";
import { test } from "node:test";
import { remember } from "../../app/page/js/core/storage.js";
import { waiting } from "../../app/page/js/core/outbox.js";
import { acceptMatch, table } from "../../app/page/js/core/table.js";
import { scoreSeries } from "../../app/page/js/match/plot.js";
import { fullName, nameOf, sideOf } from "../../app/page/js/match/sides.js";
import { asWritten, lineToWrite } from "../../app/page/js/match/unsent.js";
import { emptyMatch } from "./matches.js";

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
  const line = (event, number, us, counted = true) => ({ row: event, number, counted, score: score(us, 0) });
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

const unsent = (path, body, match = "this", problem = null) => ({
  ...{ match, path, problem },
  body: { id: JSON.stringify(body), author: "ana", ...body },
});

test("the next hand's number counts this match's unsent hands, but not refused or landed ones", () => {
  const hand = (id, ...rest) => unsent("hands", { id, winner: "us", points: 5 }, ...rest);
  remember("outbox", [hand("a"), hand("b"), hand("c", "this", {}), hand("d", "other")]);
  assert.equal(asWritten(emptyMatch({ next_hand: 2, writes: ["a"] })).next_hand, 3);
});

test("unsent lines show their bonuses, and move the opening pass to the next opener", () => {
  const match = emptyMatch({ opener: "us" }, { capicua: "double", opening_pass: 20 });
  remember("outbox", [unsent("hands", { winner: "them", points: 15, capicua: true })]);
  assert.deepEqual([asWritten(match).opener, asWritten(match).opening_pass_paid], ["them", false]);
  remember("outbox", [...waiting(), unsent("bonuses", { kind: "opening", side: "them" })]);
  const ahead = asWritten(match);
  assert.deepEqual([ahead.unsent.map((line) => line.points), ahead.opening_pass_paid], [[30, 20], true]);
});

test("a typed hand is for an open line only if that was stopped, or is the last", () => {
  remember("outbox", []);
  const numberFor = (cause, next) =>
    lineToWrite(emptyMatch({ next_hand: next, questions: [{ event: 1, number: 1, cause, proposal: "p" }] }))
      .number;
  assert.deepEqual([numberFor("camera", 2), numberFor("camera", 3), numberFor("stopped", 3)], [1, 3, 1]);
});

test("unsent hands pay by tens, and one that ends a streak pays nothing", () => {
  const pointsUnder = (rules, fields) =>
    asWritten(emptyMatch(fields, rules)).unsent.map((line) => line.points);
  const hands = [
    ["us", 0],
    ["them", 20],
    ["them", 21],
  ];
  remember(
    "outbox",
    hands.map(([winner, points]) => unsent("hands", { winner, points })),
  );
  assert.deepEqual(pointsUnder({ worth: "tens" }), [2, 2, 3]);
  assert.deepEqual(pointsUnder({ worth: "one", streak: true }, { on_the_board: [] }), [1, 0, 1]);
});

test("an opening pass that an earlier page left unsent pays as after a double", () => {
  const rules = { opening_pass: 25, opening_pass_after: "any", opening_pass_mixed: 50 };
  const pass = (facts) => unsent("bonuses", { kind: "opening", side: "us", ...facts });
  remember("outbox", [pass({}), pass({ after_double: false })]);
  assert.deepEqual(
    asWritten(emptyMatch({}, rules)).unsent.map((line) => line.points),
    [25, 50],
  );
});
