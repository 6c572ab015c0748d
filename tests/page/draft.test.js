import assert from "node:assert/strict";
import { test } from "node:test";
import { addReading, changeTile, newDraft, turnTable } from "../../app/page/js/photo/draft.js";
import { emptyMatch } from "./matches.js";

function reading(placed, doubts = []) {
  const places = Object.values(placed);
  return {
    tiles: Object.keys(placed).map((name) => ({ pips: name.split("-").map(Number) })),
    links: places.flatMap((place, tile) => (place === "chain" ? [{ tile, turned: false }] : [])),
    ...{ places, doubts },
  };
}

function draftOf(...readings) {
  const draft = newDraft(emptyMatch());
  for (const one of readings) addReading(draft, one);
  return draft;
}

const placed = (draft) => draft.tiles.map(({ pips, place }) => `${pips.join("-")} ${place}`);

test("a tile that two photos show counts once, whichever way it lies", () => {
  const draft = draftOf(reading({ "6-4": "east" }));
  assert.equal(addReading(draft, reading({ "4-6": "west", "3-1": "west" })), 1);
  assert.deepEqual(placed(draft), ["6-4 east", "3-1 west"]);
});

test("a second photo's chain counts as played, and leaves the first one's links", () => {
  const draft = draftOf(reading({ "6-4": "chain" }), reading({ "4-1": "chain" }));
  assert.deepEqual(placed(draft), ["6-4 chain", "4-1 played"]);
  assert.deepEqual(draft.links, [{ tile: 0, turned: false }]);
});

test("removing a tile keeps links and doubts on their own tiles", () => {
  const doubts = [0, 2].map((tile) => ({ reason: "unclear_tile", tile }));
  const draft = draftOf(reading({ "1-1": "east", "6-4": "chain", "4-2": "chain" }, doubts));
  changeTile(draft, draft.tiles[0], "remove");
  const named = (pointers) => pointers.map(({ tile }) => draft.tiles[tile].pips.join("-"));
  assert.deepEqual([named(draft.links), named(draft.doubts)], [["6-4", "4-2"], ["4-2"]]);
});

test("only a change of pips counts as a correction", () => {
  const draft = draftOf(reading({ "6-4": "east" }));
  changeTile(draft, draft.tiles[0], { pips: [6, 4], place: "west" });
  assert.equal(draft.corrected, false);
  changeTile(draft, draft.tiles[0], { pips: [6, 5], place: "west" });
  assert.equal(draft.corrected, true);
});

test("turning the table moves hands and moves one seat on, and forgets the winner", () => {
  const draft = draftOf(reading({ "6-4": "west", "1-1": "chain" }));
  Object.assign(draft, { moves: [{ seat: "south" }], said: { winner: "us", last: "north" } });
  turnTable(emptyMatch(), draft);
  assert.deepEqual(placed(draft), ["6-4 south", "1-1 chain"]);
  assert.deepEqual([draft.moves[0].seat, draft.said.last, draft.said.winner], ["east", "west", undefined]);
});

test("the camera's hand keeps its points when the table is turned", () => {
  const draft = Object.assign(draftOf(reading({ "6-4": "south" })), { proposal: "camera-1" });
  draft.said = { winner: "them", ending: "domino", opener: "west" };
  turnTable(emptyMatch(), draft);
  assert.deepEqual([placed(draft), draft.said.winner, draft.said.opener], [["6-4 east"], "us", "south"]);
});

test("a corrected tile is not counted again from the same photo, and is asked about in another", () => {
  const first = reading({ "6-3": "pool", "5-5": "pool" });
  const draft = draftOf(first);
  changeTile(draft, draft.tiles[0], { pips: [2, 3], place: "pool" });
  assert.equal(addReading(draft, first), 2);
  assert.deepEqual([placed(draft), draft.doubts], [["2-3 pool", "5-5 pool"], []]);
  addReading(draft, reading({ "6-3": "pool", "1-0": "pool" }));
  assert.deepEqual(
    draft.doubts.map(({ reason, tile }) => [reason, tile]),
    [["corrected_before", 2]],
  );
});
