import assert from "node:assert/strict";
import { test } from "node:test";
import { digitPlaces, intoFrame, pointAt } from "../../app/page/js/photo/geometry.js";

// Upright, 20 by 40, with its first half at the top.
const tileAt = (x, y) => ({
  corners: [
    [x, y],
    [x + 20, y],
    [x + 20, y + 40],
    [x, y + 40],
  ],
});
const rounded = (points) => points.map((point) => point.map(Math.round));

test("the digits of tiles side by side go beyond their ends", () => {
  const places = digitPlaces([tileAt(0, 0), tileAt(20, 0)], 10);
  assert.deepEqual(rounded(places.flat()), [
    [10, -6],
    [10, 46],
    [30, -6],
    [30, 46],
  ]);
});

test("the digits of tiles end to end go along one side", () => {
  const places = digitPlaces([tileAt(0, 0), tileAt(0, 40)], 10);
  assert.deepEqual(rounded(places.flat()), [
    [26, 10],
    [26, 30],
    [26, 50],
    [26, 70],
  ]);
});

test("a tile that is hemmed in gets no digits rather than hide another's pips", () => {
  const around = [tileAt(20, 0), tileAt(-20, 0), tileAt(0, 40)];
  assert.deepEqual(digitPlaces([tileAt(0, 0), ...around], 10)[0], []);
});

test("a slanted tile's frame leads to the photo and back", () => {
  const tile = {
    corners: [
      [10, 0],
      [28, 6],
      [18, 40],
      [0, 34],
    ],
  };
  const [[x, y], [a, b, c, d, e, f]] = [pointAt(tile, -0.5, 0.25), intoFrame(tile)];
  assert.deepEqual(
    [a * x + c * y + e, b * x + d * y + f].map((value) => value.toFixed(6)),
    ["-0.500000", "0.250000"],
  );
});
