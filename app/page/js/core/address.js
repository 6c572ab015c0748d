// Follows Tranque when its computer gets another address, with this device's keys and unsent writes.
import { get } from "./api.js";
import { carried, waiting } from "./outbox.js";
import { onChange, table, update } from "./table.js";

const TICK_MS = 5000;
const ASK_MS = 30000; // between questions about the address. The owner's pages ask at each tick
const PING_MS = 3000;
const STRANDED_MS = 10000; // offline for this long, the page looks for Tranque by name

export const atTheComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @type {Schemas["Whereabouts"] & { stranded: boolean }} */
export const address = { names: [], keys: [], change: null, stranded: false };

let [askedOn, onlineOn, leaving] = [0, Date.now(), false];

// The link that takes this page to `site`. The old address keeps the writes too, in case it fails.
export function handoverTo(site, path = "/handover") {
  const here = location.pathname + location.search;
  const carry = JSON.stringify({ path: here, keys: address.keys, writes: [...carried(), ...waiting()] });
  return `${site}${path}#${new URLSearchParams({ carry })}`;
}

// The site that a person means by "192.168.1.35:8000" or a whole link, or null. The owner's stays on https.
export function typedSite(text) {
  const [, host, port] =
    text
      .replace(/\s/g, "")
      .replace(/,/g, ".")
      .match(/^(?:https?:\/\/)?((?:\d{1,3}\.){3}\d{1,3}|[a-z][\w.-]*)(?::(\d{1,5}))?(?:\/.*)?$/i) ?? [];
  const { protocol } = location;
  try {
    return host
      ? new URL(`${protocol}//${host}:${(protocol === "http:" && port) || location.port}`).origin
      : null;
  } catch {
    return null;
  }
}

export async function askForTheAddress() {
  askedOn = Date.now();
  const before = address.change?.address;
  Object.assign(address, await get("/api/address").catch(() => ({})));
  if (address.change?.address !== before) update();
}

async function answers(site) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PING_MS);
  const asking = fetch(`${site}/handover/ping`, {
    mode: "no-cors",
    cache: "no-store",
    signal: giveUp.signal,
  });
  const answer = await asking.catch(() => null);
  return answer?.ok || answer?.type === "opaque";
}

async function lookByName(name) {
  const site = typedSite(name);
  if (!(await answers(site)) || (await answers(location.origin))) return;
  // A hand that is being typed is finished first.
  if (table.online || leaving || document.querySelector("dialog:not(.new-address)")) return;
  leaving = true;
  location.replace(handoverTo(site, "/handover/by-name"));
}

function tick() {
  if (table.online) onlineOn = Date.now();
  const stranded = !atTheComputer && Date.now() - onlineOn >= STRANDED_MS;
  if (stranded !== address.stranded) {
    address.stranded = stranded;
    update();
  }
  if (document.hidden && table.hasKey && !atTheComputer) return;
  if (table.online && (table.isOrganiser || Date.now() - askedOn >= ASK_MS)) askForTheAddress();
  if (stranded && location.protocol === "http:")
    address.names.filter((name) => name !== location.hostname).forEach(lookByName);
}

// Once the page is up. /handover is cached for the day that this address has no server.
function begin() {
  if (askedOn || !table.loaded) return;
  askForTheAddress();
  setInterval(tick, TICK_MS);
  if (atTheComputer) return;
  for (const path of ["/handover", "/handover.js"])
    fetch(path, { cache: "reload" })
      .then((answer) => answer.text())
      .catch(() => {});
  // A reload would find no server, and leave the writes where this phone cannot show them.
  addEventListener("beforeunload", (event) => {
    if (address.stranded && !leaving && waiting().length) event.preventDefault();
  });
}

onChange(begin);
