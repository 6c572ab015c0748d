// What to send of each moment. Who played shows in the arms, for which a small frame is enough.
// Pips need a whole one, ten times as heavy, and only once something has come to rest.
import { changedBlocks, someAtRest } from "./changes.js";

export const STEP = 0.2; // seconds between looks, as for every camera
export const WHOLE_SIDE = 1920; // long side of a whole frame, until the picture is cut to the table
export const SMALL_SIDE = 480; // long side of a small frame, the size that the server follows motion in
export const SMALL_QUALITY = 0.8;

const BYTES_A_SECOND = 320_000; // the allowance for frames: 2.6 Mbit/s
const STILL_BYTES_A_SECOND = 5000;
const SHARE_OF_THE_LINK = 0.7; // the most that is used of a slow link, so that a backlog can drain
const MOST_SAVED = 4; // seconds of allowance that can be saved up: enough for all of a reveal
const BETWEEN_WHOLES = 0.3;
const LONGEST_UNREAD = 1.1; // most seconds of motion without a whole frame, in case a tile is missed
const BETWEEN_REFRESHES = 20;
const SECOND_LOOK = 0.7;
const EAGER_REFRESH = 3;
const BETWEEN_HEARTBEATS = 1.1;
const RESULT_DUE = 2; // seconds after a change in which every look is reported, as a result may be due
const GOOD_COST = [0.4, 0.625]; // range of a whole frame's `cost`, which JPEG quality is steered into
const QUALITIES = [0.6, 0.8];

/** @typedef {"whole" | "small" | "same"} Kind */

export class Policy {
  constructor() {
    this.quality = QUALITIES[1];
    this.credit = MOST_SAVED;
    this.bytes = { whole: 0, small: 0 };
    this.seconds = { whole: 0, small: 0 }; // how long the link takes to send a frame of each kind
    this.lastSeconds = { ...this.seconds };
    this.lookedAt = this.changedAt = this.wholeAt = this.frameAt = this.toldAt = -Infinity;
    this.previous = this.frame = this.whole = null; // thumbnails: last seen, last sent, last sent whole
    this.confirmed = false;
    this.eager = false; // true during placing, when a change of focus must show soon
    this.unread = false; // whether the last frame sent was small, or taken in motion
  }

  /** @returns {Kind | null} */
  choose(time, thumbnail) {
    this.credit = Math.min(this.credit + time - this.lookedAt, MOST_SAVED);
    const kind = this.kindOf(time, thumbnail);
    [this.lookedAt, this.previous] = [time, thumbnail];
    if (kind) this.toldAt = time;
    if (kind === "whole") [this.wholeAt, this.whole] = [time, thumbnail];
    if (kind === "whole" || kind === "small") [this.frameAt, this.frame] = [time, thumbnail];
    return kind;
  }

  // Makes the next frame a whole one, for when the server has none.
  startOver() {
    this.whole = null;
  }

  encoded(kind, bytes) {
    this.bytes[kind] = bytes;
    this.credit -= this.cost(kind);
    if (kind !== "whole") return;
    const step = this.cost(kind) > GOOD_COST[1] ? -0.05 : this.cost(kind) < GOOD_COST[0] ? 0.05 : 0;
    this.quality = Math.min(Math.max(this.quality + step, QUALITIES[0]), QUALITIES[1]);
  }

  // Notes a frame's sending time. The quicker of the last two counts, as one frame may hang by chance.
  delivered(kind, seconds) {
    this.seconds[kind] = Math.min(seconds, this.lastSeconds[kind]);
    this.lastSeconds[kind] = seconds;
  }

  // What a frame of this kind costs, in seconds of the allowance, or of the link if that is slower.
  cost(kind) {
    return Math.max(this.bytes[kind] / BYTES_A_SECOND, this.seconds[kind] / SHARE_OF_THE_LINK);
  }

  /** @returns {Kind | null} */
  kindOf(time, thumbnail) {
    if (this.whole?.width !== thumbnail.width || this.whole.height !== thumbnail.height) {
      this.unread = true;
      return "whole";
    }
    const moving = changedBlocks(thumbnail, this.previous);
    const sinceSent = this.frame === this.previous ? moving : changedBlocks(thumbnail, this.frame);
    if (moving.blocks.length || sinceSent.blocks.length) {
      [this.changedAt, this.unread] = [time, true];
      if (this.worthReading(time, thumbnail, moving)) return "whole";
      // Small frames are spaced so as to take at most half of a slow link.
      return time - this.frameAt + STEP / 2 >= 2 * this.cost("small") ? "small" : null;
    }
    if (this.unread && this.credit < -this.cost("whole")) return null;
    if (this.unread || (this.credit > 0 && time - this.wholeAt >= this.betweenRefreshes())) {
      this.confirmed = !this.unread;
      this.unread = false;
      return "whole";
    }
    return time - this.changedAt < RESULT_DUE || time - this.toldAt >= BETWEEN_HEARTBEATS ? "same" : null;
  }

  // Seconds between whole frames of a still table. The second comes soon, as the first may be out of focus.
  betweenRefreshes() {
    if (!this.confirmed) return SECOND_LOOK;
    return this.eager ? EAGER_REFRESH : Math.max(BETWEEN_REFRESHES, this.bytes.whole / STILL_BYTES_A_SECOND);
  }

  worthReading(time, thumbnail, moving) {
    const waited = time - this.wholeAt;
    if (this.credit <= 0 || waited < BETWEEN_WHOLES) return false;
    return waited >= LONGEST_UNREAD || someAtRest(changedBlocks(thumbnail, this.whole), moving);
  }
}
