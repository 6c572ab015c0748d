// Posts frames one at a time, and keeps them while the table cannot be reached.
import { here, tableNumber } from "../core/api.js";
import { newId, recall, remember } from "../core/storage.js";
import { Backlog } from "./backlog.js";

const PATIENCE_MS = 10000;
const RETRY_MS = 1000;
const RETRY_REFUSED_MS = 5000;
const MOST_ON_THE_WAY = 3; // frames that may be unsent while the server still counts as up to date
const NOTE_MS = 60000;
const SAME_NIGHT_MS = 3 * 3600 * 1000;
const KEY = `camera.${tableNumber ?? 1}`;

// What this phone noted tonight about filming this table. Older notes are dropped, as it may have moved.
export function tonight() {
  const noted = recall(KEY);
  return noted && Date.now() - noted.at < SAME_NIGHT_MS ? noted : {};
}

export const note = (facts) => remember(KEY, { ...tonight(), ...facts, at: Date.now() });

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Sender {
  constructor(policy, changed) {
    this.policy = policy;
    this.changed = changed;
    this.backlog = new Backlog();
    this.id = newId();
    /** @type {"starting" | "sending" | "offline" | "refused" | "replaced"} */
    this.state = tonight().replaced ? "replaced" : "starting";
    this.refusal = this.battery = this.giveUp = null;
    this.turns = tonight().turns ?? 0;
    this.notedAt = 0;
    this.busy = false;
    // A request that left on the old connection would hang until its time is up.
    addEventListener("online", () => this.giveUp?.abort());
    /** @type {any} */ (navigator).getBattery?.().then((battery) => (this.battery = battery));
  }

  // Whether what the server says is about the table as it is now.
  get upToDate() {
    return this.state === "sending" && this.backlog.frames.length <= MOST_ON_THE_WAY;
  }

  takeOver() {
    [this.id, this.backlog] = [newId(), new Backlog()];
    note({ replaced: false, placed: false });
    this.policy.startOver();
    this.become("starting");
  }

  async send(frame) {
    this.backlog.add(frame);
    if (this.busy) return;
    this.busy = true;
    while (this.state !== "replaced" && (frame = this.backlog.next(this.policy.seconds)))
      if (!(await this.post(frame))) await pause(this.state === "refused" ? RETRY_REFUSED_MS : RETRY_MS);
    this.busy = false;
  }

  // Sends one frame, and resolves with whether the next may follow at once.
  async post(frame) {
    const started = performance.now();
    const { status, answer } = await this.request(frame);
    if (status === 200) {
      this.backlog.remove(frame);
      if (frame.kind !== "same") this.policy.delivered(frame.kind, (performance.now() - started) / 1000);
      if (answer.needs_whole && !this.backlog.hasWhole) this.policy.startOver();
      if (answer.turns !== this.turns || Date.now() - this.notedAt > NOTE_MS) {
        [this.turns, this.notedAt] = [answer.turns, Date.now()];
        note({ turns: this.turns });
      }
      this.become("sending");
    } else if (status === 0 || status >= 500) this.become("offline");
    else if (status !== 429) {
      this.backlog = new Backlog();
      this.policy.startOver();
      if (answer.reason === "camera_replaced") note({ replaced: true });
      this.refusal = { ...answer, status };
      this.become(answer.reason === "camera_replaced" ? "replaced" : "refused");
    }
    return status === 200;
  }

  async request({ time, body, query: own }) {
    const { id, turns, battery } = this;
    const query = new URLSearchParams({ time: time.toFixed(3), sender: id, turns, ...own });
    if (battery) {
      query.set("battery", battery.level);
      query.set("charging", battery.charging);
    }
    const giveUp = (this.giveUp = new AbortController());
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const options = { method: "POST", body, signal: giveUp.signal };
      const response = await fetch(here(`/api/camera/frames?${query}`), options);
      return { status: response.status, answer: await response.json() };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timer);
    }
  }

  become(state) {
    if (state === this.state) return;
    this.state = state;
    this.policy.offline = state === "offline";
    if (this.policy.offline) this.policy.startOver(); // the server may come back with no picture
    this.changed();
  }
}
