// What to send of each moment. Who played shows in the arms, for which a small frame is enough.
// Pips need a whole one, ten times as heavy, and only once something has come to rest.
import { changedBlocks, someAtRest } from "./changes.js";

export const STEP = 0.2; // seconds between looks, as for every camera
export const WHOLE_SIDE = 1920; // of a picture that is not yet cut to the table
export const SMALL_SIDE = 480; // the size that the server follows motion in
export const SMALL_QUALITY = 0.8;

const BYTES_A_SECOND = 320_000; // 2.6 Mbit/s
const STILL_BYTES_A_SECOND = 5000;
const SHARE_OF_THE_LINK = 0.7; // the rest lets a backlog drain
const MOST_SAVED = 4; // seconds of the allowance: enough for all of a reveal
const BETWEEN_WHOLES = 0.3;
const LONGEST_UNREAD = 1.1; // in case a tile looks too much like what it replaced
const BETWEEN_REFRESHES = 20;
const SECOND_LOOK = 0.7;
const EAGER_REFRESH = 3;
const BETWEEN_HEARTBEATS = 1.1;
const RESULT_DUE = 2; // after the last change: until then, the server is told of every moment
const GOOD_COST = [0.4, 0.625]; // of a whole frame: a grainy picture or a slow link gives up quality
const QUALITIES = [0.6, 0.8];

/** @typedef {"whole" | "small" | "same"} Kind */

export class Policy {
  constructor() {
    this.quality = QUALITIES[1];
    this.credit = MOST_SAVED;
    this.bytes = { whole: 0, small: 0 };
    this.seconds = { whole: 0, small: 0 }; // that the link takes for one
    this.lastSeconds = { ...this.seconds };
    this.lookedAt = this.changedAt = this.wholeAt = this.frameAt = this.toldAt = -Infinity;
    this.previous = this.frame = this.whole = null; // thumbnails: last seen, last sent, last sent whole
    this.confirmed = false;
    this.eager = false; // while the phone is being placed, a change of focus must show soon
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

  // The next frame is whole, as the server has none.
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

  // The quicker of the last two, as one frame that hung says nothing of the next.
  delivered(kind, seconds) {
    this.seconds[kind] = Math.min(seconds, this.lastSeconds[kind]);
    this.lastSeconds[kind] = seconds;
  }

  // In seconds of the allowance, or of a link that is slower than that.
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
      // On a slow link small frames get half of it.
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

  // A picture at rest is sent twice, as the lens may still have been finding its focus.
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
