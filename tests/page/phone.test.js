import assert from "node:assert/strict";
import { test } from "node:test";
import { Backlog } from "../../app/page/js/phone/backlog.js";
import { Policy, STEP } from "../../app/page/js/phone/policy.js";

const [WIDTH, HEIGHT] = [80, 45];
const BYTES = { whole: 260_000, parts: 45_000, small: 18_000, same: 0 }; // of a grainy 1080p camera
const TILE = { x: 30, y: 20, width: 3, height: 6, grey: 230 };
const CHAIN = { x: 10, y: 10, width: 40, height: 3, grey: 230 };
const RACK = { x: 5, y: 20, width: 1, height: 15, grey: 230 };
const armAt = (time) => ({ x: 50 + ((time * 30) % 20), y: 25, width: 8, height: 20, grey: 150 });

function thumbnail(things, { sway = 0, light = 1 } = {}) {
  const data = new Uint8ClampedArray(4 * WIDTH * HEIGHT).fill(60 * light);
  for (const { x, y, width, height, grey } of things)
    for (let row = y; row < y + height; row++)
      for (let column = 0; column < WIDTH; column++) {
        const covered = Math.min(column + 1, x + sway + width) - Math.max(column, x + sway);
        const at = 4 * (row * WIDTH + column);
        if (covered > 0) data.fill((60 + covered * (grey - 60)) * light, at, at + 3);
      }
  return { width: WIDTH, height: HEIGHT, data };
}

// The frames that reach the server, over a link of `speed(time)` bytes a second.
function filmed(seconds, scene, speed = () => 3e6) {
  const [policy, backlog, arrived] = [new Policy(), new Backlog(), []];
  let freeAt = 0;
  for (let step = 0; step < seconds / STEP; step++) {
    const time = step * STEP;
    const kind = policy.choose(time, scene(time));
    if (kind && kind !== "same") policy.encoded(kind, BYTES[kind]);
    if (kind) backlog.add({ time, kind, bytes: BYTES[kind], boxes: policy.boxes });
    if (policy.offline !== (policy.offline = !speed(time)) && policy.offline) policy.startOver();
    for (let frame; freeAt < time + STEP && speed(time) && (frame = backlog.next(policy.seconds));) {
      const took = 0.01 + frame.bytes / speed(time);
      freeAt = Math.max(freeAt, time) + took;
      backlog.remove(frame);
      if (frame.bytes) policy.delivered(frame.kind, took);
      arrived.push({ ...frame, late: freeAt - frame.time });
    }
  }
  return arrived;
}

const megabits = (frames, seconds) => (8 * frames.reduce((sum, one) => sum + one.bytes, 0)) / seconds / 1e6;
const between = (frames, from, to) => frames.filter(({ time }) => time >= from && time < to);
const wholes = (frames) => frames.filter(({ kind }) => kind === "whole");
const sharp = (frames) => frames.filter(({ kind }) => kind === "whole" || kind === "parts");
const shows = ({ kind, boxes }, { x, y, width, height }) =>
  kind === "parts" &&
  boxes.some(
    ([left, top, right, bottom]) => left <= x && top <= y && right >= x + width && bottom >= y + height,
  );
const longestGap = (frames) => Math.max(...frames.slice(1).map((one, n) => one.time - frames[n].time));
const busy = (time) => thumbnail([CHAIN, armAt(time)]);

test("a still table costs little more than a heartbeat, though the camera sways and the light drifts", () => {
  const scene = (time) =>
    thumbnail([CHAIN, RACK], { sway: 0.45 * Math.sin(3 * time), light: 1 - time / 400 });
  const frames = filmed(120, scene);
  assert.ok(megabits(between(frames, 5, 120), 115) < 0.05);
  assert.ok(longestGap(frames) < 1.5);
});

test("arms that never rest are sent at every moment, within the allowance", () => {
  const frames = filmed(60, busy);
  assert.equal(frames.filter(({ bytes }) => bytes).length, 300);
  assert.ok(megabits(frames, 60) < 2.8);
  assert.ok(longestGap(sharp(frames)) < 1.5);
});

test("a tile at rest is sent alone while an arm still moves, and the arm's place once it has gone", () => {
  const scene = (time) =>
    thumbnail([CHAIN, time > 2.3 && TILE, time > 1.9 && time < 5 && armAt(time)].filter(Boolean));
  const frames = filmed(8, scene).filter(({ bytes }) => bytes);
  assert.ok(between(frames, 2.5, 2.9).some((one) => shows(one, TILE) && !shows(one, CHAIN)));
  assert.ok(between(frames, 5.1, 5.7).some((one) => shows(one, armAt(4.8))));
  assert.deepEqual([...wholes(between(frames, 1, 8)), ...between(frames, 5.7, 8)], []);
});

test("a tile of the cloth's own colour is sent, because an arm has been there", () => {
  const reach = { x: 28, y: 18, width: 8, height: 27, grey: 150 };
  const frames = filmed(5, (time) => thumbnail(time > 1.9 && time < 2.3 ? [CHAIN, reach] : [CHAIN]));
  assert.ok(between(frames, 2.5, 3.1).some((one) => shows(one, TILE)));
});

const person = (x) => ({ x, y: 15, width: 20, height: 30, grey: 130 });

test("nothing is sent for somebody who only sways", () => {
  const frames = filmed(40, (time) => thumbnail([CHAIN, person(50 + 1.8 * Math.sin(time))]));
  assert.deepEqual(
    between(frames, 1, 40).filter(({ bytes }) => bytes),
    [],
  );
});

test("a tile is sent when somebody slowly leans off it", () => {
  const frames = filmed(30, (time) => thumbnail([TILE, person(25 + Math.min(time / 2, 9))]));
  assert.ok(between(frames, 16, 30).some((one) => shows(one, TILE)));
});

test("in another light a change is sent whole, as a part would not match the rest", () => {
  const frames = filmed(5, (time) =>
    thumbnail(time > 3.1 ? [CHAIN, TILE] : [CHAIN], { light: time > 2 ? 0.85 : 1 }),
  );
  assert.equal(sharp(between(frames, 2, 5))[0].kind, "whole");
});

test("a picture of another shape, or a server without one, gets a whole frame", () => {
  const policy = new Policy();
  const wide = thumbnail([CHAIN]);
  const tall = { ...wide, width: HEIGHT, height: WIDTH };
  const kinds = [wide, wide, wide, tall, tall, tall].map((one, n) => policy.choose(n * STEP, one));
  assert.deepEqual(kinds, ["whole", null, "same", "whole", null, "same"]);
  policy.startOver();
  assert.equal(policy.choose(1.2, tall), "whole");
});

test("a slow link gets fewer frames, and they are not late", () => {
  const frames = filmed(90, busy, (time) => (time < 20 ? 3e6 : 120_000));
  assert.ok(Math.max(...frames.map(({ late }) => late)) < 8);
  assert.ok(Math.max(...between(frames, 45, 90).map(({ late }) => late)) < 3);
  assert.ok(longestGap(sharp(between(frames, 45, 90))) < 1.5);
});

test("a minute's cut loses nothing, and a longer one keeps its end", () => {
  const cut = (until) => filmed(until + 15, busy, (time) => (time > 5 && time < until ? 0 : 3e6));
  assert.equal(between(cut(65), 4.9, 64.9).length, 300);
  const long = cut(205);
  assert.equal(between(long, 6, 50).length, 0);
  assert.equal(between(long, 144.9, 204.9).length, 300);
  assert.ok(long.at(-1).late < 0.5);
});

test("what is kept during a cut has whole frames, for a server that has restarted", () => {
  const frames = between(
    filmed(40, busy, (time) => (time > 5 && time < 35 ? 0 : 3e6)),
    5,
    35,
  );
  assert.ok(wholes(frames)[0].time < 5.5);
  assert.ok(longestGap(wholes(frames)) < 6.5);
});

test("after a cut, a slow link gives up the arms and keeps every reveal", () => {
  const speed = (time) => (time < 15 ? 3e6 : time < 35 ? 0 : 120_000);
  const frames = between(filmed(70, busy, speed), 15, 35);
  assert.ok(frames.length < 50);
  assert.ok(longestGap(sharp(frames)) <= 1.5);
});

test("a grainy picture gives up quality, down to a floor", () => {
  const policy = new Policy();
  for (let n = 0; n < 9; n++) policy.encoded("whole", 400_000);
  assert.equal(policy.quality, 0.6);
});
