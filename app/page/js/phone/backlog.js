// The frames that wait to be sent, oldest first. Each has a `time`, a `kind` and its `bytes`.
const MOST_BYTES = 16_000_000; // the most that is kept: fifty seconds of busy play
const MOST_BEHIND = 12; // seconds of sending beyond which the backlog is thinned
const SHORTEST_REVEAL = 1.5; // seconds that shown tiles may stay: thinning leaves no longer gap

export class Backlog {
  constructor() {
    this.frames = [];
  }

  // Adds a frame. It replaces a "same" before it, which only tells the time.
  add(frame) {
    if (this.frames.at(-1)?.kind === "same") this.frames.pop();
    this.frames.push(frame);
    while (this.sum((one) => one.bytes) > MOST_BYTES) this.frames.shift();
  }

  // The next frame to send, given the `seconds` that each kind takes. If far behind, small ones are
  // dropped first.
  next(seconds) {
    while (this.sum((one) => seconds[one.kind] ?? 0) > MOST_BEHIND) {
      const spare = this.frames.find((one) => one.kind === "small") ?? this.spareWhole();
      if (!spare) break;
      this.remove(spare);
    }
    return this.frames[0];
  }

  remove(frame) {
    this.frames = this.frames.filter((one) => one !== frame);
  }

  sum(measure) {
    return this.frames.reduce((total, one) => total + measure(one), 0);
  }

  spareWhole() {
    const wholes = this.frames.filter((one) => one.kind === "whole");
    return wholes.find((_, n) => wholes[n + 1]?.time - wholes[n - 1]?.time <= SHORTEST_REVEAL);
  }
}
