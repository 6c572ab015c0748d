import assert from "node:assert/strict";
import { test } from "node:test";
import { USUAL_PARTS, readAddress, writeAddress } from "../../app/page/js/tv/address.js";
import { countAt } from "../../app/page/js/tv/count.js";
import { delayed } from "../../app/page/js/tv/delay.js";

test("an overlay's address is read as people type it, and as the picker writes it", () => {
  assert.deepEqual(readAddress(""), { parts: USUAL_PARTS, delay: 0, wrong: null });
  const chosen = { parts: ["score", "chain"], delay: 2.5, wrong: null };
  assert.deepEqual(readAddress("?parts=Chain,%20score,&delay=2,5"), chosen);
  assert.deepEqual(readAddress("?parts=chain&parts=score&delay=2.5"), chosen);
  assert.equal(writeAddress(chosen, 2, "es"), "/overlay?table=2&parts=score,chain&delay=2.5&lang=es");
  assert.deepEqual(readAddress("?parts=chains").wrong, { part: "chains" });
  for (const delay of ["30s", "-1", "601"]) assert.deepEqual(readAddress(`?delay=${delay}`).wrong, { delay });
});

test("a delayed state shows when it is due, and never sooner", () => {
  const hold = delayed(1000);
  const shown = (score, now) => {
    const { state, wait } = hold({ score }, now);
    return [state?.score, wait];
  };
  assert.deepEqual(shown(0, 0), [undefined, 1000]);
  assert.deepEqual(shown(10, 400), [undefined, 600]);
  assert.deepEqual(shown(10, 1000), [0, 400]);
  assert.deepEqual(shown(20, 1500), [10, 1000]);
  assert.deepEqual(shown(20, 9000), [20, Infinity]);
});

test("the count adds one tile at a time, and only those that score", () => {
  const tiles = (text) => text.split(" ").map((tile) => [...tile].map(Number));
  const groups = [
    { seat: "east", tiles: tiles("66 43"), counted: true },
    { seat: "north", tiles: tiles("21"), counted: false },
    { seat: "west", tiles: tiles("54"), counted: true },
  ];
  const steps = (ending) => [0, 1, 2, 3, 4, 5].map((step) => countAt({ groups, ending }, 550 * step));
  assert.deepEqual(
    steps("domino").map(({ points, done }) => (done ? "done" : points)),
    [0, 12, 19, 28, "done", "done"],
  );
  const last = steps("tranque")[5];
  assert.deepEqual([last.points, ...last.rows.map((row) => row.pips)], [28, 19, 3, 9]);
});
