import assert from "node:assert/strict";
import { test } from "node:test";
import { boxAround, halfCentre, laidOut, tidyChain } from "../../app/page/js/replay/felt.js";

const CHAIN = "11 14 44 42 20 01 16 60 03 33 32 22 25 55 50 00 04 46 66 65 51 13 36 62"
  .split(" ")
  .map((tile) => [...tile].map(Number));

const extent = ({ corners }, axis) =>
  [Math.min, Math.max].map((end) => end(...corners.map((at) => at[axis])));
const gap = (a, b, axis) =>
  Math.max(extent(a, axis)[0] - extent(b, axis)[1], extent(b, axis)[0] - extent(a, axis)[1]);
const apart = (a, b) => Math.max(gap(a, b, 0), gap(a, b, 1));

test("a tidy chain touches only its neighbours, with the matching halves, and fits its box", () => {
  for (const aspect of [0.6, 1, 4 / 3, 16 / 9, 5]) {
    for (let length = 1; length <= CHAIN.length; length++) {
      const tiles = tidyChain(CHAIN.slice(-length), aspect);
      const [left, top, width, height] = boxAround(tiles, aspect);
      assert.ok(Math.abs(width / height - aspect) < 1e-9);
      tiles.forEach((tile, index) => {
        assert.ok(
          tile.corners.every(([x, y]) => x > left && x < left + width && y > top && y < top + height),
        );
        for (const earlier of tiles.slice(0, Math.max(index - 1, 0))) assert.ok(apart(tile, earlier) > 0);
        if (!index) return;
        const [from, to] = [halfCentre(tiles[index - 1], true), halfCentre(tile, false)];
        assert.equal(apart(tile, tiles[index - 1]), 0);
        assert.ok(Math.hypot(from[0] - to[0], from[1] - to[1]) < 1.2);
      });
    }
  }
});

test("tiles keep their own places only if all have one", () => {
  const seen = tidyChain(CHAIN, 9);
  assert.equal(laidOut(seen, 1), seen);
  const partly = [{ pips: CHAIN[0], seat: "east" }, ...seen.slice(1)];
  assert.deepEqual(laidOut(partly, 1)[0], { ...tidyChain(CHAIN, 1)[0], seat: "east" });
  assert.deepEqual(laidOut([]), []);
});
