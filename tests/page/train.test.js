import assert from "node:assert/strict";
import { test } from "node:test";
import { remember } from "../../app/page/js/core/storage.js";
import { scoreInWords } from "../../app/page/js/camera/speech.js";
import { keepNumbers } from "../../app/page/js/match/names-form.js";
import { shortNames } from "../../app/page/js/match/rounds-pad.js";
import { leftoverPips } from "../../app/page/js/match/rounds.js";
import { nameOf, seatAfterIn, seatsFor, whoWon } from "../../app/page/js/match/sides.js";
import { seated } from "../../app/page/js/setup/games.js";
import { ownSide } from "../../app/page/js/train/player.js";
import { waitingWords } from "../../app/page/js/train/standing.js";

const matchOf = (players, names = {}, id = "this") => ({
  ...{ id, names, lowest_wins: true },
  score: Object.fromEntries(seatsFor(players).map((seat) => [seat, 0])),
});

test("the turn passes over empty chairs, in either direction", () => {
  const after = (players, steps) => seatAfterIn(matchOf(players), "south", steps);
  assert.deepEqual(
    [after(2, 1), after(2, -1), after(3, 1), after(3, -1)],
    ["north", "north", "east", "north"],
  );
});

test("players with no name are numbered, in Mexican Train alone", () => {
  const all = (match) => Object.keys(match.score).map((side) => nameOf(match, side));
  assert.deepEqual(all(matchOf(2)), ["Player 1", "Player 2"]);
  assert.deepEqual(all(matchOf(6, { east: "Ana" })).slice(1, 3), ["Ana", "Player 3"]);
  assert.equal(nameOf(matchOf(6), "sixth"), "Player 6");
  assert.deepEqual(all({ ...matchOf(2), lowest_wins: false }), ["South", "North"]);
});

test("a player's number does not run into their score", () => {
  assert.equal(scoreInWords(matchOf(2, { south: "Ana" })), "Ana 0, Player 2: 0");
});

test("a name keeps its number when a third player comes, and goes", () => {
  const names = { south: "Ana", north: "Luis" };
  const [two, three] = [2, 3].map((players) => ({ players, lowest_wins: true }));
  keepNumbers(names, two, three);
  assert.deepEqual(names, { south: "Ana", east: "Luis", north: undefined });
  keepNumbers(names, three, two);
  assert.equal(names.north, "Luis");
});

test("a win that waits for an answer says so", () => {
  assert.equal(waitingWords({ opening_double: null, winner: "south" }), null);
  assert.match(waitingWords({ opening_double: null, winner: null }), /answer/);
});

test("a shared win names all who have it", () => {
  const match = matchOf(6, { south: "Ana", north: "Luis" });
  assert.equal(
    whoWon({ ...match, winners: ["south", "north", "fifth"] }),
    "Ana, Luis and Player 5 share the win!",
  );
});

test("names that start alike have different headings", () => {
  const names = ["Mariana", "Mariela", "Mario", "José Luis", "José Ramón", "José", "Wenceslao"];
  assert.deepEqual(shortNames(names, 4), ["Mara", "Mare", "Mario", "JosL", "JosR", "José", "Wenc"]);
});

test("the double blank counts what the rules say", () => {
  const tiles = [{ pips: [0, 0] }, { pips: [12, 0] }];
  assert.deepEqual(
    [0, 50].map((blank) => leftoverPips({ double_blank: blank }, tiles)),
    [12, 62],
  );
});

test("a phone follows its player's name to another seat, and asks again among strangers", () => {
  remember("ownSide", { match: "this", side: "east", name: "Ana", players: 3 });
  const [renamed, moved] = [matchOf(3, { east: "Anita" }), matchOf(5, { east: "Eva", fifth: "ana" }, "next")];
  assert.deepEqual([renamed, moved, matchOf(3, { east: "Eva" }, "next")].map(ownSide), [
    "east",
    "fifth",
    undefined,
  ]);
});

test("only four can play in pairs, and only Mexican Train seats more", () => {
  const parejas = { players: 4, sides: "pairs" };
  assert.deepEqual(seated(parejas, { players: 3, sides: "pairs" }), { players: 3, sides: "individual" });
  assert.deepEqual(seated(parejas, { players: 6, sides: null }), parejas);
  assert.equal(seated({ ...parejas, lowest_wins: true }, { players: 6, sides: null }).players, 6);
});
