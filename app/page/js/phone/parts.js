// The parts of the picture that the server does not have sharp as they are now.
//
// No tile moves without a hand, so wherever something has moved quickly is sent once it rests,
// whether or not it looks changed. People who only sway move too slowly, and not far enough.
import { BLOCK, SWAY, changedBlocks, gainsOf } from "./changes.js";

const WATCHED_FOR = 3; // seconds after a change in which the least one counts there: fingers are slow
const LONGEST_UNSENT = 1.1; // seconds after which all is sent, though it never rests
const MOST_PARTS = 8;
const OTHER_LIGHT = 0.06; // change of exposure beyond which a part would not match its surroundings

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */

const around = (boxes) =>
  [0, 1, 2, 3].map((n) => (n < 2 ? Math.min : Math.max)(...boxes.map((one) => one[n])));
const overlap = (one, other) =>
  one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

export class Unsent {
  // `thumbnail` is of the picture that was last sent whole.
  constructor({ width, height, data }) {
    this.sent = { width, height, data: new Uint8ClampedArray(data) };
    this.across = Math.ceil(width / BLOCK);
    this.down = Math.ceil(height / BLOCK);
    this.since = new Map(); // when each unsent block first changed
    this.again = new Map(); // when to send each slowly changed block once more
    this.changedAt = new Float64Array(this.across * this.down).fill(-Infinity);
    this.astir = new Set(); // the blocks that move now, and those beside them
  }

  fits({ width, height }) {
    return width === this.sent.width && height === this.sent.height;
  }

  isInOtherLight(thumbnail) {
    return gainsOf(thumbnail, this.sent).some((gain) => Math.abs(gain - 1) > OTHER_LIGHT);
  }

  // `moving` are the blocks that differ from the look before.
  see(time, thumbnail, moving) {
    this.astir = new Set(moving.flatMap((block) => this.beside(block)));
    const differing = changedBlocks(thumbnail, this.sent);
    const beyondSway = new Set(differing.length ? changedBlocks(thumbnail, this.sent, SWAY) : []);
    const slow = differing.filter((block) => beyondSway.has(block));
    for (const block of [...moving, ...slow])
      for (const near of this.beside(block)) this.changedAt[near] = time;
    const watched = differing.filter((block) => time - this.changedAt[block] < WATCHED_FOR);
    // The last step of a slow change may be too small to see, so its blocks are sent once more.
    for (const block of watched)
      if (!this.since.has(block) && !this.astir.has(block)) this.again.set(block, time + WATCHED_FOR);
    const again = [...this.again.keys()].filter((block) => this.again.get(block) <= time);
    for (const block of again) this.again.delete(block);
    for (const block of [...moving, ...watched, ...again])
      if (!this.since.has(block)) this.since.set(block, time);
  }

  /** The boxes worth sending now, in the thumbnail's pixels. @returns {Box[]} */
  due(time) {
    let boxes = [];
    const overdue = [...this.since.values()].some((since) => time - since >= LONGEST_UNSENT);
    for (const block of this.since.keys()) {
      if (this.astir.has(block) && !overdue) continue;
      let box = this.withAMargin(block);
      for (let met; (met = boxes.filter((one) => overlap(one, box))).length;) {
        boxes = boxes.filter((one) => !met.includes(one));
        box = around([box, ...met]);
      }
      boxes.push(box);
    }
    const { width, height } = this.sent;
    return (boxes.length > MOST_PARTS ? [around(boxes)] : boxes).map(([left, top, right, bottom]) => [
      left * BLOCK,
      top * BLOCK,
      Math.min(right * BLOCK, width),
      Math.min(bottom * BLOCK, height),
    ]);
  }

  // Notes that these boxes of this thumbnail were sent, or with no boxes all of it.
  wereSent(time, thumbnail, boxes = null) {
    const { width, height, data } = this.sent;
    const gains = boxes ? gainsOf(thumbnail, this.sent) : [1, 1, 1];
    for (const [left, top, right, bottom] of boxes ?? [[0, 0, width, height]]) {
      for (let y = top; y < bottom; y++)
        for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at++)
          data[at] = thumbnail.data[at] * (gains[at % 4] ?? 1);
      for (const block of this.since.keys()) {
        const [x, y] = [(block % this.across) * BLOCK, Math.floor(block / this.across) * BLOCK];
        if (x < left || x >= right || y < top || y >= bottom) continue;
        if (this.astir.has(block)) this.since.set(block, time);
        else this.since.delete(block);
      }
    }
  }

  // A box of blocks: this one and those beside it, so that a tile which it shows is whole.
  withAMargin(block) {
    const [x, y] = [block % this.across, Math.floor(block / this.across)];
    return [Math.max(x - 1, 0), Math.max(y - 1, 0), Math.min(x + 2, this.across), Math.min(y + 2, this.down)];
  }

  beside(block) {
    const [left, top, right, bottom] = this.withAMargin(block);
    const blocks = [];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) blocks.push(y * this.across + x);
    return blocks;
  }
}

// A box of a thumbnail as the left, top, width and height of the picture's own pixels.
export function inPixels(box, thumbnail, [width, height]) {
  const scales = [width / thumbnail.width, height / thumbnail.height];
  const [left, top, right, bottom] = box.map((edge, n) => Math.round(edge * scales[n % 2]));
  return [left, top, right - left, bottom - top];
}
