// Every write waits here until the table has answered it. Its id makes it safe to send again.
import { ApiError, post } from "./api.js";
import { shield, toast } from "./dom.js";
import { said, t } from "./language.js";
import { author, newId, recall, remember } from "./storage.js";
import { acceptMatch, matchClock, onChange, table, update } from "./table.js";

const RETRY_MS = 2000;
const MOST_IN_A_RUN = 100;
// Writes that are dropped if refused, as they hold nothing that a player typed.
const NOT_KEPT = ["undo", "removals", "answers", "clock", "judge"];

let sending = false;
let timer;
let heard; // the match as it last came from the server
const began = new Map(); // each match's start, by this phone's calendar, which runs on while it sleeps

// A finished match's view has the age of its last entry, so an earlier view's is kept.
function noteItsStart() {
  const { match } = table;
  if (!match?.clock || match === heard || (match.winner && began.has(match.id))) return;
  heard = match;
  began.set(match.id, Date.now() - 1000 * (match.clock.elapsed + match.stopped_for));
}

// Each is { match, path, body, label }. Once `tried` it may have arrived, and may have a `delay` or a `problem`.
export const waiting = () => recall("outbox", []).map(withAuthor);

// Gives an author to a write that an earlier release left here, and clears its refusal so that it is
// sent again.
const withAuthor = (item) =>
  item.body.author ? item : { ...item, problem: null, tried: true, body: { ...item.body, author } };

function change(item, changes) {
  const others = (one) => (one.body.id !== item.body.id ? [one] : changes ? [{ ...one, ...changes }] : []);
  remember("outbox", waiting().flatMap(others));
}

export function discard(item) {
  change(item, null);
  update();
}

// Writes that handover.js has brought from Tranque's old address. A person sends or discards them.
export const carried = () => recall("carried", []);

export function settleCarried(toSend) {
  // A refusal may have come from whatever took over the old address.
  const afresh = carried().map((item) => ({ ...item, problem: null, delay: null }));
  if (toSend) remember("outbox", [...afresh, ...waiting()]);
  remember("carried", null);
  update();
}

export function sendAgain(item) {
  change(item, { problem: null });
  update();
}

/** @param {Match} match the match as its author saw it */
export function write(match, path, body, label) {
  shield();
  const stamp = { id: newId(), author, seen: match.revision };
  const made = match.id === table.match?.id ? matchClock() : null;
  const age = began.has(match.id) ? Math.max(Date.now() - began.get(match.id), 0) / 1000 : null;
  const item = { match: match.id, path, label, body: { ...stamp, made, age, ...body } };
  if (!waiting().some((one) => one.body.id === item.body.id)) remember("outbox", [...waiting(), item]);
  update();
}

// What this phone has written that the match does not show yet.
/** @param {Match} match */
export const unsent = (match) =>
  waiting().filter(
    (item) => item.match === match.id && !item.problem && !match.writes.includes(item.body.id),
  );

/** @param {Match} match */
export function takeBack(match, item) {
  change(item, null);
  if (item.tried) return write(match, "undo", { write: item.body.id }, item.label);
  update();
  toast(t("undone", item.label));
}

function settle(item, { outcome, problem }) {
  const kept = problem && !NOT_KEPT.includes(item.path);
  change(item, kept ? { problem } : null);
  if (problem && !kept) toast(said(problem));
  else if (item.path === "undo") toast(t("undone", item.label));
  else if (outcome === "repeated") toast(t(item.path === "hands" ? "alreadyEntered" : "alreadyThere"));
}

// All of a match's writes go together, so that the table can line them up against its own.
async function send(run) {
  for (const item of run) change(item, { tried: true });
  try {
    const writes = run.map(({ path, body }) => ({ path, body }));
    const { match, outcomes } = await post(`/api/matches/${run[0].match}/writes`, { writes });
    run.forEach((item, index) => settle(item, outcomes[index]));
    if (match.id === table.match?.id) acceptMatch(match);
    else update({ earlier: table.earlier?.map((one) => (one.id === match.id ? match : one)) });
    dispatchEvent(new Event("written"));
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // A phone that still has another table's key is refused with 403, until it scans this one's again.
    const lacksKey = error.answer?.reason === "not_this_table" && run[0].match === table.match?.id;
    const passing = lacksKey || [0, 401, 429].includes(error.status) || error.status >= 500;
    for (const item of run) {
      if (passing) change(item, { delay: error.answer ?? {} });
      else if (item.path === "judge" && error.answer?.reason === "closed_by_the_desk") {
        if (!(await callAlone(item))) return false;
      } else
        settle(item, {
          outcome: "refused",
          problem: !table.match?.writes.includes(item.body.id) && error.answer,
        });
    }
    update();
    return !passing;
  }
}

// The desk takes a call from a table that may no longer score. Gives whether it was answered.
async function callAlone(item) {
  try {
    await post(`/api/matches/${item.match}/judge`, item.body);
    change(item, null);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 0) return false;
    settle(item, { outcome: "refused", problem: error.answer });
  }
  return true;
}

function nextRun() {
  const ready = waiting().filter((item) => !item.problem);
  return ready.filter((item) => item.match === ready[0].match).slice(0, MOST_IN_A_RUN);
}

async function flush() {
  if (sending || timer || !table.hasKey) return;
  sending = true;
  try {
    for (let run; (run = nextRun()).length;) {
      if (await send(run)) continue;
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

onChange(noteItsStart);
onChange(flush);
