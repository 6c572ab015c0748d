// The table's state, kept up to date through sleep and lost Wi-Fi.
import { get, here, post, tableNumber } from "./api.js";
import { recall, remember } from "./storage.js";

const SILENCE_MS = 12000; // silence that means a lost stream: the server pings every five seconds
const RETRY_MS = 1500;
const POLL_MS = 10000;
const RECHECK_MS = 15000; // between checks of this phone's keys, whose end no snapshot shows
const STREAMS = {
  "/desk": "/api/tournament/live",
  "/home": "/api/room/live",
  "/night": "/api/night/live",
};

// Whether this page is a television's or a broadcast's.
export const WATCHING = ["/tv", "/overlay"].includes(location.pathname);

// OBS hides a source that is outside the live scene. It must be up to date when it is shown again.
const ON_AIR = location.pathname === "/overlay" || "obsstudio" in globalThis;

export const FOLLOWS_THE_FEATURED =
  location.pathname === "/overlay" && new URLSearchParams(location.search).get("table") === "featured";

/** @type {TableState} */
export const table = {
  loaded: false,
  online: true,
  hasKey: false,
  keys: [],
  players: [],
  match: null,
  evening: [],
  damage: null,
  camera: { state: "off" },
  tournament: null,
  tables: [1],
  number: tableNumber,
};

export const shownMatch = () => table.camera?.demo ?? table.match;

// Whether this phone may give penalties and decide findings. Outside a tournament every phone may.
/** @param {Match} match */
export const isJudge = (match) => !match.tournament || (table.isOrganiser && !match.tournament.remote);

// Whether this phone may write in the match, and, given an `event`, undo or change that entry.
/** @param {Match} match */
export function mayChange(match, event = null) {
  const isInPlay = match.id === table.match?.id;
  if (!isJudge(match)) {
    const isClosed = isInPlay ? table.typed_at_the_desk || table.desk?.settled : !match.tournament.remote;
    if (isClosed || match.judges_entries.includes(event)) return false;
  }
  return Boolean(table.isOrganiser || table.keys.includes(match.table) || (isInPlay && table.hasKey));
}

const listeners = new Set();
let stream, timer, heardAt, heardOn, checkedOn;

export const onChange = (listener) => listeners.add(listener);

export function update(changes = {}) {
  if ("tournament" in changes) heardAt = performance.now();
  Object.assign(table, changes);
  for (const listener of listeners) listener();
}

// Takes a match unless a later revision is shown: an answer and the live stream can overtake each other.
/** @param {Match} match */
export function acceptMatch(match, changes = {}) {
  const stale = match && match.id === table.match?.id && match.revision < table.match.revision;
  if (!stale) [heardAt, heardOn] = [performance.now(), Date.now()];
  update(stale ? changes : { ...changes, match });
}

// Seconds on the match's clock now. It uses the date, as `performance.now` stops while a phone sleeps.
export function matchClock() {
  const { elapsed, running } = table.match.clock;
  return elapsed + (running ? Math.max(Date.now() - heardOn, 0) / 1000 : 0);
}

// Milliseconds since the server sent the match's or the tournament's clocks.
export const clockAge = () => performance.now() - heardAt;

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

function lost() {
  hangUp();
  if (table.online) update({ online: false });
  timer = setTimeout(connect, RETRY_MS);
}

function stillThere() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

// At /night the channel is for onlookers. Whoever has a part in the night, or had one, gets its queue.
function isForTheChannel({ isOrganiser, mayCheckIn, keys, lockedOut }) {
  const hadAPart = location.hash === "#/old-link" || (lockedOut && recall("player"));
  if (location.pathname === "/night") return !(isOrganiser || mayCheckIn || keys.length || hadAPart);
  return FOLLOWS_THE_FEATURED || ["/tables", "/room"].includes(location.pathname);
}

// What this device may do, by the keys that it holds.
async function access() {
  checkedOn = Date.now();
  const me = await get("/api/me");
  return {
    hasKey: me.has_key || me.table === table.number,
    runsTable: me.has_key,
    isOrganiser: me.owner,
    isFamily: me.family,
    mayCheckIn: me.may_check_in,
    keys: me.tables ?? [],
    players: me.players ?? [],
    lockedOut: me.locked_out,
  };
}

const checkAccess = () => access().then(update, lost);

async function onPing() {
  stillThere();
  if (!table.hasKey || Date.now() - checkedOn < RECHECK_MS) return;
  const rights = await access().catch(() => null);
  if (rights && (!rights.hasKey || rights.isOrganiser !== table.isOrganiser)) update(rights);
}

// The parts of a snapshot whose change can begin or end a key.
const standing = (state) => [state.removed, state.in_tournament, state.tables.length, !state.night].join();

async function connect() {
  hangUp();
  // A browser has six connections for all its tabs, so a hidden tab gives its own back.
  if (document.hidden && table.loaded && !ON_AIR) return;
  let rights;
  try {
    rights = await access();
    // This page polls, as a stream for every player's phone would use up the server's streams.
    if (location.pathname === "/where") {
      update({ ...(await get("/api/tournament")), loaded: true, online: true });
      hangUp();
      return void (timer = setTimeout(connect, POLL_MS));
    }
  } catch {
    return lost();
  }
  hangUp();
  stillThere();
  let first = true;
  const onChannel = isForTheChannel(rights);
  stream = new EventSource(
    onChannel ? "/api/channel/live" : (STREAMS[location.pathname] ?? here("/api/live")),
  );
  stream.onerror = lost;
  stream.addEventListener("ping", onPing);
  stream.onmessage = ({ data }) => {
    stillThere();
    const { match = null, ...rest } = JSON.parse(data);
    // The first message replaces the match even if it is older, as it is after a backup is restored.
    if (first) Object.assign(table, { match: null, onChannel, ...rights });
    else if (standing({ ...table, ...rest }) !== standing(table)) checkAccess();
    // A Pi without a network has no other way to learn the date.
    if (first && (rights.isOrganiser || rights.isFamily) && rest.appliance)
      post("/api/date", { seconds: Date.now() / 1000 }).catch(() => {});
    first = false;
    noteWhereThisPhoneIs(rest);
    acceptMatch(match, { ...rest, loaded: true, online: true });
  };
}

// Remembers this phone's table for its next visit. Not in a tournament, where a judge visits them all.
function noteWhereThisPhoneIs({ tables, in_tournament }) {
  if (location.pathname !== "/" || !table.number || in_tournament) return;
  remember("table", tables.includes(table.number) ? table.number : null);
}

export function watchTable() {
  if (location.pathname === "/" && !table.number && recall("table") > 1 && location.hash !== "#/old-key")
    return location.replace(`/?table=${recall("table")}${location.hash}`);
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("denied", checkAccess);
  connect();
}
