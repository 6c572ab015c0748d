// Every write waits here until the table has answered it. Its id makes it safe to send again.
import { ApiError, call } from "./api.js";
import { shield, toast } from "./dom.js";
import { t } from "./language.js";
import { newId, recall, remember } from "./storage.js";
import { acceptMatch, onChange, table, update } from "./table.js";

const RETRY_MS = 2000;

let sending = false;
let timer;

// Each is { match, method, path, body, label }, with `delay` or `problem` after a failed try.
export const waiting = () => recall("outbox", []);

function change(item, changes) {
  const others = (one) => (one.body.id !== item.body.id ? [one] : changes ? [{ ...one, ...changes }] : []);
  remember("outbox", waiting().flatMap(others));
}

export function discard(item) {
  change(item, null);
  update();
}

/** @param {Match} match */
export function write(match, path, body, label, method = "POST") {
  shield();
  const item = { match: match.id, method, path, label, body: { id: newId(), ...body } };
  if (!waiting().some((one) => one.body.id === item.body.id)) remember("outbox", [...waiting(), item]);
  update();
}

/** @param {Match} match */
export const pendingHands = (match) =>
  waiting().filter(
    (item) =>
      item.match === match.id &&
      item.path === "hands" &&
      !item.problem &&
      item.body.number > match.hands.length,
  );

/** @param {Match} match */
export const nextHandNumber = (match) => match.hands.length + pendingHands(match).length + 1;

async function send(item) {
  const before = table.match;
  try {
    const match = await call(item.method, `/api/matches/${item.match}/${item.path}`, item.body);
    change(item, null);
    if (match.id === table.match?.id) acceptMatch(match);
    else update();
    const repeated =
      item.path === "hands" &&
      !item.delay &&
      before?.id === match.id &&
      before.hands.length >= item.body.number;
    if (repeated) toast(t("alreadyEntered"));
    dispatchEvent(new Event("written"));
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const passing = [0, 401, 429].includes(error.status) || error.status >= 500;
    change(item, passing ? { delay: error.answer ?? {} } : { problem: error.answer });
    update();
    return !passing;
  }
}

async function flush() {
  if (sending || timer || !table.hasKey) return;
  sending = true;
  try {
    for (let item; (item = waiting().find((one) => !one.problem));) {
      if (await send(item)) continue;
      timer = setTimeout(() => {
        timer = null;
        flush();
      }, RETRY_MS);
      break;
    }
  } finally {
    sending = false;
  }
}

onChange(flush);
