// What to send of each moment. Who played shows in the arms, for which a small frame is enough.
// Pips need the camera's full sharpness, but only in the parts that have changed and come to rest.
import { changedBlocks } from "./changes.js";
import { Unsent } from "./parts.js";

export const STEP = 0.2; // seconds between looks, as for every camera
export const WHOLE_SIDE = 1920; // long side of a whole frame, until the picture is cut to the table
export const SMALL_SIDE = 480; // long side of a small frame, the size that the server follows motion in
export const QUALITY = 0.8; // of small frames and parts

const BYTES_A_SECOND = 320_000; // the allowance for frames: 2.6 Mbit/s
const STILL_BYTES_A_SECOND = 5000;
const SHARE_OF_THE_LINK = 0.7; // the most that is used of a slow link, so that a backlog can drain
const MOST_SAVED = 4; // seconds of allowance that can be saved up: enough for all of a reveal
const BETWEEN_SHARP = 0.3; // least seconds between frames that have more than the small picture
const MOST_IN_PARTS = 0.5; // share of the picture beyond which it is sent whole
const BETWEEN_REFRESHES = 20;
const OFFLINE_REFRESH = 5; // a server that has restarted can use no part until it has a whole frame
const SECOND_LOOK = 0.7;
const EAGER_REFRESH = 3;
const BETWEEN_HEARTBEATS = 1.1;
const RESULT_DUE = 2; // seconds after a change in which heartbeats are quick, as a result may be due
const QUICK_HEARTBEATS = 0.3;
const GOOD_COST = [0.4, 0.625]; // range of a whole frame's `cost`, which JPEG quality is steered into
const QUALITIES = [0.6, 0.8];

/** @typedef {"whole" | "parts" | "small" | "same"} Kind */

export class Policy {
  constructor() {
    this.quality = QUALITIES[1];
    this.credit = MOST_SAVED;
    this.bytes = { whole: 0, parts: 0, small: 0 };
    this.seconds = { whole: 0, parts: 0, small: 0 }; // how long the link takes to send a frame of each kind
    this.lastSeconds = { ...this.seconds };
    this.lookedAt = this.changedAt = this.wholeAt = this.sharpAt = this.frameAt = this.toldAt = -Infinity;
    this.previous = null; // the last look's thumbnail
    /** @type {Unsent | null} */
    this.unsent = null;
    this.boxes = []; // of the thumbnail: what to send, if the last choice was "parts"
    this.confirmed = false; // whether the last whole frame was a second one of its scene
    this.eager = false; // true during placing, when a change of focus must show soon
    this.offline = false;
  }

  /** @returns {Kind | null} */
  choose(time, thumbnail) {
    this.credit = Math.min(this.credit + time - this.lookedAt, MOST_SAVED);
    const kind = this.kindOf(time, thumbnail);
    [this.lookedAt, this.previous] = [time, thumbnail];
    if (kind) this.toldAt = time;
    if (kind && kind !== "same") this.frameAt = time;
    if (kind === "whole") this.wholeAt = time;
    if (kind === "whole" || kind === "parts") {
      this.sharpAt = time;
      this.unsent.wereSent(time, thumbnail, kind === "parts" ? this.boxes : null);
    }
    return kind;
  }

  // Makes the next frame a whole one, for when the server has none.
  startOver() {
    this.unsent = null;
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
    if (!this.unsent?.fits(thumbnail)) {
      [this.unsent, this.confirmed, this.changedAt] = [new Unsent(thumbnail), false, time];
      return "whole";
    }
    const moving = changedBlocks(thumbnail, this.previous);
    this.unsent.see(time, thumbnail, moving);
    const affordable = this.credit > (moving.length ? 0 : -this.cost("whole"));
    this.boxes = affordable && time - this.sharpAt >= BETWEEN_SHARP ? this.unsent.due(time) : [];
    if (moving.length || this.boxes.length) this.changedAt = time;
    if (this.boxes.length) return this.partsOrWhole(time, thumbnail);
    // Small frames are spaced so as to take at most half of a slow link.
    if (moving.length) return time - this.frameAt + STEP / 2 >= 2 * this.cost("small") ? "small" : null;
    if (this.unsent.since.size) return null; // a heartbeat would say that the server has it all
    if (this.credit > 0 && time - this.wholeAt >= this.betweenRefreshes()) {
      this.confirmed = true;
      return "whole";
    }
    const between = time - this.changedAt < RESULT_DUE ? QUICK_HEARTBEATS : BETWEEN_HEARTBEATS;
    return time - this.toldAt >= between ? "same" : null;
  }

  /** @returns {Kind} */
  partsOrWhole(time, thumbnail) {
    const area = this.boxes.reduce(
      (sum, [left, top, right, bottom]) => sum + (right - left) * (bottom - top),
      0,
    );
    const large = area > MOST_IN_PARTS * thumbnail.width * thumbnail.height;
    if (large) this.confirmed = false;
    const overdue = time - this.wholeAt >= (this.offline ? OFFLINE_REFRESH : 2 * this.usualRefresh());
    return large || overdue || this.unsent.isInOtherLight(thumbnail) ? "whole" : "parts";
  }

  // Seconds between whole frames of a still table. The second comes soon, as the first may be out of focus.
  betweenRefreshes() {
    if (!this.confirmed) return SECOND_LOOK;
    return this.eager ? EAGER_REFRESH : this.usualRefresh();
  }

  usualRefresh() {
    return Math.max(BETWEEN_REFRESHES, this.bytes.whole / STILL_BYTES_A_SECOND);
  }
}
