// The phone's camera, kept open and awake through locks and calls.
import { h } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { lensesAmong, preferred } from "./lenses.js";
import { Pulse } from "./pulse.js";
import { isApple } from "./warning.js";

const CHECK_MS = 1000;
const STALE = 2; // checks with no new picture, after which nothing is sent
const MOST_FROZEN = 4; // such checks after which the camera is opened again
const FULL_SIZE = { width: { ideal: 4096 }, height: { ideal: 3072 } };
const SAFE_SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const RATE = { frameRate: { ideal: 15 } }; // a higher rate would only warm the phone
const PROBLEMS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

const idOf = (track) => track.getSettings().deviceId;

export class Lens {
  constructor(changed) {
    this.changed = changed;
    this.video = Object.assign(h("video", { playsinline: true, "aria-hidden": true }), { muted: true });
    this.video.onresize = changed;
    /** @type {"denied" | "missing" | "busy" | "paused" | "frozen" | null} */
    this.problem = null;
    this.wanted = this.opening = this.mayDoze = false;
    this.track = this.wakeLock = null;
    this.lenses = [];
    this.pulse = new Pulse(this.video);
    this.frozen = 0;
    this.failures = 0; // openings in a row that gave no picture
    this.modest = this.fullSizeWorks = false;
    document.addEventListener("visibilitychange", () => this.resume());
    // Safari grants a wake lock only after a tap.
    document.addEventListener("click", () => this.stayAwake());
    setInterval(() => this.check(), CHECK_MS);
  }

  // Whether the pictures are new. A muted or paused camera repeats its last, which looks like a still table.
  get live() {
    const { track, video } = this;
    const playing = !video.paused && video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;
    return track?.readyState === "live" && !track.muted && playing && this.frozen < STALE && !document.hidden;
  }

  // The index of the lens in use among `lenses`, or -1.
  get number() {
    return this.lenses.findIndex(({ deviceId }) => this.track && deviceId === idOf(this.track));
  }

  async start() {
    this.wanted = true;
    if (this.opening || document.hidden) return;
    this.opening = true;
    try {
      await this.openPreferred();
      if (this.problem !== "frozen") this.problem = null;
    } catch (error) {
      this.problem = PROBLEMS[error.name] ?? "busy";
    }
    if (this.problem !== "denied") this.failures++; // until `check` sees a picture
    this.opening = false;
    if (!this.wanted) this.release();
    this.stayAwake();
    this.changed();
  }

  async useNext() {
    const { deviceId, label } = this.lenses[(this.number + 1) % this.lenses.length];
    remember("lens", { deviceId, label });
    [this.failures, this.fullSizeWorks] = [0, false];
    await this.start();
  }

  // The lenses have names only once a camera has been allowed, so the first may be the wrong one.
  async openPreferred() {
    const best = async () => {
      this.lenses = lensesAmong(await navigator.mediaDevices.enumerateDevices());
      return preferred(this.lenses, recall("lens"))?.deviceId;
    };
    // Some phones list a size or a lens that they cannot film with, so every other try asks for less.
    this.modest = !this.fullSizeWorks && this.failures > 1 && this.failures % 2 === 0;
    if (this.modest) return this.open(SAFE_SIZE, this.failures % 4 ? await best() : null);
    const first = await best();
    await this.open(FULL_SIZE, first);
    const known = await best();
    if (known && known !== first && known !== idOf(this.track)) await this.open(FULL_SIZE, known);
  }

  async open(size, id) {
    this.release();
    const which = id ? { deviceId: { exact: id } } : { facingMode: { ideal: "environment" } };
    const video = { ...which, ...size, ...RATE };
    const stream = await navigator.mediaDevices.getUserMedia({ video });
    [this.track] = stream.getVideoTracks();
    this.video.srcObject = stream;
    this.play();
  }

  play() {
    this.video.play().catch(() => {}); // `check` notices, and tries again
  }

  // The track is kept while the page is hidden: an iPhone asks again for one that was given up.
  resume() {
    if (!this.wanted || document.hidden) return this.changed();
    this.frozen = 0;
    if (this.track?.readyState !== "live") return this.start();
    this.play();
    this.stayAwake();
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
    const open = this.track?.readyState === "live";
    const runs = open && !this.track.muted && this.video.videoWidth > 0 && this.pulse.beats();
    this.frozen = runs ? 0 : this.frozen + 1;
    if (runs) [this.problem, this.failures, this.fullSizeWorks] = [null, 0, !this.modest];
    if (open && this.video.paused) this.play();
    if (this.frozen < MOST_FROZEN) return this.stayAwake();
    // An iPhone mutes the camera for a call, and gives it back by itself.
    if (open && this.track.muted && isApple()) this.problem = "paused";
    else {
      if (open) this.problem = "frozen";
      this.frozen = 0;
      this.start();
    }
  }

  async stayAwake() {
    if (!this.track || this.wakeLock?.released === false) return;
    this.wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (this.mayDoze === !this.wakeLock) return;
    this.mayDoze = !this.wakeLock;
    this.changed();
  }
}
