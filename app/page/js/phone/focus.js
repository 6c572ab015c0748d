// Holds the focus on the tiles, where the browser allows it, so that arms do not set the lens hunting.

const MOST_FAILURES = 2; // blurred holds before giving up: some phones report a wrong distance

export class Focus {
  constructor(lens) {
    this.lens = lens;
    this.heldTrack = null;
    this.unproven = false; // held, and not yet seen to be sharp
    this.failures = 0;
  }

  get held() {
    return Boolean(this.heldTrack) && this.heldTrack === this.lens.track;
  }

  // `sharp` is the server's word on the picture: null if it has no tiles to tell by.
  async judge(sharp) {
    const { held, unproven } = this;
    this.unproven = false;
    if (!held) return sharp && this.hold();
    if (sharp === false) this.failures++;
    if (sharp === false || (unproven && !sharp)) await this.release();
  }

  async hold() {
    const { track } = this.lens;
    if (!track || this.failures >= MOST_FAILURES) return;
    const modes = track.getCapabilities?.().focusMode ?? [];
    const { focusDistance } = track.getSettings();
    const manual = modes.includes("manual") && focusDistance > 0 && { focusMode: "manual", focusDistance };
    const once = modes.includes("single-shot") && { focusMode: "single-shot" };
    const way = this.failures ? once || manual : manual || once;
    if (way && (await applied(track, way))) [this.heldTrack, this.unproven] = [track, true];
  }

  async release() {
    const track = this.held && this.heldTrack;
    [this.heldTrack, this.unproven] = [null, false];
    if (track) await applied(track, { focusMode: "continuous" });
  }
}

const applied = (track, setting) =>
  track.applyConstraints({ advanced: [setting] }).then(
    () => true,
    () => false,
  );
