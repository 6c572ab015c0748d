// Says each new call of a club's queue aloud, on the device that says results.
import { table } from "../core/table.js";
import { callInWords } from "../match/calls.js";
import { say } from "./speech.js";

let heard = null;

export function speakCalls() {
  if (!table.loaded) return;
  const calls = (table.night?.calls ?? []).map(callInWords);
  calls.filter((words) => heard && !heard.includes(words)).forEach(say);
  heard = calls;
}
