import assert from "node:assert/strict";
import { test } from "node:test";
import { cutter, featurer } from "../../app/page/js/channel/director.js";
import { arrange, fitName, pageOf } from "../../app/page/js/channel/layout.js";
import { tableCards } from "../../app/page/js/channel/tables.js";

const letters = (text) => text.length;
const at = (table, us, rest = {}, camera = "off") => ({
  table,
  camera,
  match: { id: `m${table}`, target: 200, score: { us, them: 0 }, next_hand: us ? 2 : 1, ...rest },
});

test("no table has two cards where a tournament meets a night's unfinished match", () => {
  const numbers = (seat, match) => {
    const tournament = {
      pairs: ["A", "B"].map((name) => ({ name, active: true })),
      round: { target: 100, tables: [{ table: 1, at: 1, sides: [[0], [1]], ...seat }] },
    };
    const queue = { floor: [{ table: 1, state: "playing" }] };
    const room = [at(1, 93, { id: match, names: {}, winners: [] })];
    return tableCards({ room, queue, tournament }).map((card) => card.number);
  };
  const started = { match: "fixture", score: [93, 0] };
  const over = { ...started, outcome: { points: [100, 0], winner: 0, status: "played" } };
  assert.deepEqual(numbers({}, "own"), [1]);
  assert.deepEqual(numbers(started, "fixture"), [1]);
  assert.deepEqual(numbers(over, "fixture"), [1]);
  assert.deepEqual(numbers(over, "own"), [null, 1]);
});

test("any number of cards fits its box", () => {
  const [box, form] = [
    { width: 1380, height: 880 },
    { width: 17, height: 2.65 },
  ];
  for (let count = 1; count <= 64; count++) {
    const { columns, rows, size, width, height } = arrange(count, box, form, 48);
    assert.ok(columns * rows >= count && width <= box.width && height <= box.height);
    assert.ok(size * form.width <= width / columns + 0.01 && size * form.height <= height / rows + 0.01);
    assert.ok(size >= 20 && size <= 48);
  }
});

test("people's names lose their last words first, and a team's name loses none", () => {
  const fitted = (name, width, most = 1, isPerson = false) =>
    fitName(name, { width, most, isPerson }, letters);
  const pair = "María de los Ángeles Concepción / Wenceslao Montemayor Ortiz";
  assert.deepEqual(fitted(pair, 31, 2), { lines: pair.split(" / "), scale: 1 });
  assert.deepEqual(fitted(pair, 19, 2).lines, ["María de los Ángeles C.", "Wenceslao Montemayor O."]);
  assert.deepEqual(fitted(pair, 24).lines, ["María Á. C. / Wenceslao M. O."]);
  assert.deepEqual(fitted("Maximiliano 2", 5, 1, true).lines, ["Maximiliano 2"]);
  const team = "Los Invencibles de la Esquina";
  assert.deepEqual(fitted(team, 16, 2).lines, ["Los Invencibles", "de la Esquina"]);
  assert.deepEqual(fitted(team, 20), { lines: [team], scale: 20 / team.length });
});

test("every row of a long list has its turn, under the first ones", () => {
  const pages = [0, 1, 2, 3].map((turn) => pageOf([..."abcdefg"], 4, turn, 2).join(""));
  assert.deepEqual(pages, ["abcd", "abef", "abg", "abcd"]);
});

test("tables near their end take turns with the whole room", () => {
  const [choose, room] = [cutter(), [at(1, 149), at(2, 150), at(3, 190)]];
  const shown = [0, 6, 20, 21, 45, 46, 61, 86].map((second) => choose(room, 1000 * second).table);
  assert.deepEqual(shown, [null, 3, 3, null, null, 2, null, 3]);
});

test("a cut stays for the victory, ends with its match, and leaves an abandoned one alone", () => {
  let choose = cutter();
  const [near, won] = [[at(1, 190)], [at(1, 210, { winner: "us" })]];
  const shown = (...steps) => steps.map(([room, second]) => choose(room, 1000 * second).table);
  assert.deepEqual(shown([near, 0], [near, 6], [won, 20], [won, 31], [won, 32], [won, 99]), [
    null,
    1,
    1,
    1,
    null,
    null,
  ]);
  choose = cutter();
  assert.deepEqual(shown([near, 0], [near, 6], [[at(1, 0, { id: "next" })], 7]), [null, 1, null]);
  choose = cutter();
  assert.deepEqual(shown([near, 0], [near, 1300], [[at(1, 195)], 1301]), [null, null, 1]);
});

test("the overlay follows a match to its end, unless the owner chooses a table", () => {
  const choose = featurer();
  const shown = (room, second, chosen = null) => choose(room, chosen, 1000 * second).table;
  const won = at(2, 200, { winner: "us" });
  assert.equal(shown([{ table: 1, match: null }], 0), null);
  assert.equal(shown([at(1, 0), at(2, 0)], 1), 1);
  assert.equal(shown([at(1, 0), at(2, 30)], 2), 2);
  assert.equal(shown([at(1, 90), at(2, 30)], 3), 2);
  assert.equal(shown([at(1, 90), at(2, 30)], 4, 1), 1);
  assert.equal(shown([at(1, 90), won], 5, 9), 2);
  assert.equal(shown([at(1, 90), won, at(3, 0, {}, "watching")], 17), 3);
});
