import assert from "node:assert/strict";
import { test } from "node:test";
import { chairsIn, heldAt, hidesDraws, mostHeld } from "../../app/page/js/replay/steps.js";

const tiles = (text) => text.split(" ").map((tile) => [...tile].map(Number));
const move = (seat, tile, drew = 0) => ({ seat, tile: tiles(tile)[0], drew, chair: CHAIRS[seat] });
const CHAIRS = { south: "south", north: "west" };
// Three tiles each. North draws three for the 6-1, and south one for the 2-0.
const REPLAY = {
  dealt: 3,
  moves: [
    move("south", "66"),
    move("north", "61", 3),
    move("south", "62"),
    move("north", "11"),
    move("south", "20", 1),
    move("north", "00"),
    move("south", "51"),
  ],
  hands: { south: [], north: tiles("55 44 33") },
};

test("a replay shows only the tiles that a player surely held by then", () => {
  assert.deepEqual(heldAt(REPLAY, 0).south, { tiles: tiles("66 62 51"), unseen: 0 });
  assert.deepEqual(heldAt(REPLAY, 1).north, { tiles: [], unseen: 3 });
  assert.deepEqual(heldAt(REPLAY, 2).north, { tiles: tiles("55 44 33 11 00"), unseen: 0 });
  assert.deepEqual([hidesDraws(REPLAY, 1), hidesDraws(REPLAY, 2)], [true, false]);
  assert.equal(heldAt(REPLAY, 0, { ever: true }).north.tiles.length, 6);
  assert.deepEqual(heldAt({ ...REPLAY, hands: {} }, 7).north, { tiles: [], unseen: 3 });
  assert.equal(mostHeld(REPLAY), 5);
});

test("players are drawn in their chairs, or else at the sides that they are named for", () => {
  assert.deepEqual(chairsIn(REPLAY, ["south", "north"]), CHAIRS);
  assert.deepEqual(chairsIn({ moves: [] }, ["south", "north"]), { south: "south", north: "north" });
});
