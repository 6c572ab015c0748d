// The frames that wait to be sent, oldest first. Each has a `time`, a `kind` and its `bytes`.
const MOST_BYTES = 16_000_000; // the most that is kept: minutes of play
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
      const spare = this.frames.find((one) => one.kind === "small") ?? this.spareSharp();
      if (!spare) break;
      this.remove(spare);
    }
    return this.frames[0];
  }

  get hasWhole() {
    return this.frames.some((one) => one.kind === "whole");
  }

  remove(frame) {
    this.frames = this.frames.filter((one) => one !== frame);
  }

  sum(measure) {
    return this.frames.reduce((total, one) => total + measure(one), 0);
  }

  // A sharp frame is spare only before a whole one, which shows all that it did.
  spareSharp() {
    const sharp = this.frames.filter(({ kind }) => kind === "whole" || kind === "parts");
    return sharp.find(
      (_, n) => sharp[n + 1]?.kind === "whole" && sharp[n + 1].time - sharp[n - 1]?.time <= SHORTEST_REVEAL,
    );
  }
}
