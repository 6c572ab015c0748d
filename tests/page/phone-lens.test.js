import assert from "node:assert/strict";
import { test } from "node:test";
import { Cutting } from "../../app/page/js/phone/cutting.js";
import { Focus } from "../../app/page/js/phone/focus.js";
import { lensesAmong, preferred } from "../../app/page/js/phone/lenses.js";

const cameras = (...labels) => labels.map((label, n) => ({ kind: "videoinput", deviceId: `id${n}`, label }));

test("the main lens comes first, on Android and on an iPhone in either language", () => {
  for (const labels of [
    ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"],
    ["Front Camera", "Back Ultra Wide Camera", "Back Camera", "Back Triple Camera"],
    ["Cámara frontal", "Cámara trasera con teleobjetivo", "Cámara trasera"],
  ]) {
    const lenses = lensesAmong(cameras(...labels));
    assert.equal(lenses.length, labels.length - 1);
    assert.equal(preferred(lenses, null).label, labels[2]);
  }
});

test("a chosen lens is found under a new id, and one that is gone gives way to the main one", () => {
  const lenses = lensesAmong(cameras("Back Camera", "Back Telephoto Camera"));
  assert.equal(preferred(lenses, { deviceId: "old", label: "Back Telephoto Camera" }), lenses[1]);
  assert.equal(preferred(lenses, { deviceId: "old", label: "Clip-on" }), lenses[0]);
});

function focusOf(focusMode) {
  const modes = [];
  const track = {
    getCapabilities: () => ({ focusMode }),
    getSettings: () => ({ focusDistance: 1.5 }),
    async applyConstraints({ advanced: [wanted] }) {
      assert.ok(focusMode.includes(wanted.focusMode));
      assert.equal(wanted.focusDistance, wanted.focusMode === "manual" ? 1.5 : undefined);
      modes.push(wanted.focusMode);
    },
  };
  return async (...verdicts) => {
    const focus = new Focus({ track });
    for (const sharp of verdicts) await focus.judge(sharp);
    return modes;
  };
}

test("the focus is held once tiles are sharp, and let go if that blurs them", async () => {
  const all = ["manual", "single-shot", "continuous"];
  assert.deepEqual(await focusOf(all)(null, false, true, true, null, true), ["manual"]);
  assert.deepEqual(await focusOf(all)(true, null), ["manual", "continuous"]);
  const tries = ["manual", "continuous", "single-shot", "continuous"];
  assert.deepEqual(await focusOf(all)(true, false, true, false, true), tries);
  assert.deepEqual(await focusOf(undefined)(true, false), []);
});

const SIZE = [3840, 2160];
const OFFER = { cut: { area: [0.1, 0.25, 0.6, 0.75], scale: 0.75 } };
const ALL = [0, 0, 1, 1];
const chain = (length) => ({ chain: { tiles: Array(length).fill([1, 1]) } });
const areaOf = (cutting) => cutting.of(...SIZE).area;

function cutTo(offer, keep = () => {}) {
  const cutting = new Cutting(null, keep);
  cutting.consider(offer, SIZE, true);
  cutting.placed(chain(3));
  return cutting;
}

test("Done cuts the picture to the table, and a reload keeps the cut", () => {
  assert.deepEqual(new Cutting(null, () => {}).of(...SIZE).size, [1920, 1080]);
  let kept;
  const part = cutTo(OFFER, (cut) => (kept = JSON.stringify(cut))).of(...SIZE);
  assert.deepEqual(part, { area: OFFER.cut.area, pixels: [384, 540, 1920, 1080], size: [1440, 810] });
  assert.deepEqual(new Cutting(JSON.parse(kept), () => {}).of(...SIZE), part);
});

test("a cut waits for the hand's result, even if the chain is hidden", () => {
  const cutting = new Cutting(null, () => {});
  cutting.consider(OFFER, SIZE, false);
  cutting.placed(chain(9));
  for (const camera of [chain(9), {}, { ...chain(20), count: {} }]) cutting.follow(camera, false);
  assert.deepEqual(areaOf(cutting), ALL);
  cutting.follow({ count: {} }, false);
  assert.deepEqual(areaOf(cutting), OFFER.cut.area);
});

test("a new view or an outgrown cut gives the whole picture back, but not during a hand", () => {
  const [moved, outgrown] = [cutTo(OFFER), cutTo(OFFER)];
  moved.follow({ ...chain(9), seats_to_confirm: true }, true);
  outgrown.consider({ outgrown: true }, SIZE, false);
  outgrown.follow(chain(9), false);
  assert.deepEqual([moved, outgrown].map(areaOf), [OFFER.cut.area, OFFER.cut.area]);
  moved.follow({ seats_to_confirm: true }, true);
  outgrown.follow({ waiting: { final: true } }, false);
  assert.deepEqual([moved, outgrown].map(areaOf), [ALL, ALL]);
});

test("an offer is forgotten once the phone that is being placed no longer sees tiles", () => {
  const cutting = new Cutting(null, () => {});
  for (const sight of [OFFER, { cut: null }]) cutting.consider(sight, SIZE, true);
  cutting.placed({});
  assert.deepEqual(areaOf(cutting), ALL);
});

test("a centred cut turns with the picture, and any other is given up", () => {
  const centred = cutTo({ cut: { area: [0.2, 0.05, 0.8, 0.95], scale: 1 } });
  assert.deepEqual(centred.of(2160, 3840).area, [0.05, 0.2, 0.95, 0.8]);
  assert.deepEqual(cutTo(OFFER).of(2160, 3840).area, ALL);
});
