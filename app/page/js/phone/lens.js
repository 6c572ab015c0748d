// The phone's camera, kept open and awake through locks and calls.
import { h } from "../core/dom.js";
import { WHOLE_SIDE } from "./policy.js";

const CHECK_MS = 1000;
const MOST_FROZEN = 4; // checks, before the camera is opened again
const WANTED = {
  facingMode: { ideal: "environment" },
  width: { ideal: WHOLE_SIDE },
  height: { ideal: (WHOLE_SIDE * 9) / 16 },
  frameRate: { ideal: 15 }, // more only warms the phone
};
const PROBLEMS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

export class Lens {
  constructor(changed) {
    this.changed = changed;
    this.video = Object.assign(h("video", { playsinline: true, "aria-hidden": true }), { muted: true });
    this.video.onresize = changed;
    /** @type {"denied" | "missing" | "busy" | null} */
    this.problem = null;
    this.wanted = this.opening = this.mayDoze = false;
    this.track = this.wakeLock = null;
    this.playedTo = this.frozen = 0;
    document.addEventListener("visibilitychange", () => this.wanted && this.start());
    // Safari grants a wake lock only after a tap.
    document.addEventListener("click", () => this.stayAwake());
    setInterval(() => this.check(), CHECK_MS);
  }

  // A muted or paused camera still gives its last picture, which must not pass for a still table.
  get live() {
    const { track, video } = this;
    const playing = !video.paused && video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;
    return track?.readyState === "live" && !track.muted && playing && this.frozen < 2;
  }

  async start() {
    this.wanted = true;
    if (this.opening) return;
    this.release();
    if (document.hidden) return;
    this.opening = true;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      [this.track] = stream.getVideoTracks();
      this.video.srcObject = stream;
      this.video.play().catch(() => {}); // `check` notices, and tries again
      this.problem = null;
    } catch (error) {
      this.problem = PROBLEMS[error.name] ?? "busy";
    }
    this.opening = false;
    if (!this.wanted) this.release();
    this.stayAwake();
    this.changed();
  }

  stop() {
    this.wanted = false;
    this.release();
    this.wakeLock?.release();
  }

  release() {
    this.track?.stop();
    [this.track, this.frozen] = [null, 0];
  }

  check() {
    // Asking again after a refusal would put the browser's question up without end.
    if (!this.wanted || this.opening || document.hidden || this.problem === "denied") return;
    const { currentTime, paused } = this.video;
    const runs = this.track?.readyState === "live" && !this.track.muted && currentTime !== this.playedTo;
    [this.frozen, this.playedTo] = [runs ? 0 : this.frozen + 1, currentTime];
    if (this.frozen >= MOST_FROZEN) this.start();
    else if (this.track && paused) this.video.play().catch(() => {});
    else this.stayAwake();
  }

  async stayAwake() {
    if (!this.track || this.wakeLock?.released === false) return;
    this.wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (this.mayDoze === !this.wakeLock) return;
    this.mayDoze = !this.wakeLock;
    this.changed();
  }
}
