// The page at /handover, which takes unsent writes from Tranque's old address to its new one.
// It imports nothing: at the old address it runs from the browser's cache, with no server.
const RETRY_MS = 2000;

const asked = new URLSearchParams(location.hash.slice(1));

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const list = (value) => (Array.isArray(value) ? value : []);
const stored = (key) => parsed(localStorage.getItem(`tranque.${key}`));

// They stay here too, in case the way is cut. Their ids keep them from counting twice.
function leave(host) {
  const writes = [...list(stored("carried")), ...list(stored("outbox"))];
  const path = stored("table") ? `/?table=${stored("table")}` : "/";
  const query = new URLSearchParams({ carry: JSON.stringify({ path, writes }) });
  location.replace(`http://${host}/handover#${query}`);
}

// Anybody can make such a link, so its writes wait in `carried` until a person sends them.
const isWrite = (item) =>
  [item?.match, item?.path, item?.body?.id].every(
    (word) => typeof word === "string" && /^[\w-]+$/.test(word),
  ) && typeof item.label === "string";

function keep(writes) {
  const known = new Set([...list(stored("carried")), ...list(stored("outbox"))].map((item) => item.body.id));
  const added = list(writes).filter((item) => isWrite(item) && !known.has(item.body.id));
  localStorage.setItem("tranque.carried", JSON.stringify([...list(stored("carried")), ...added]));
  localStorage.setItem("tranque.followed", "true");
}

async function arrive({ keys, path }) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ keys: list(keys) });
  while (!(await fetch("/api/address/keys", { method: "POST", headers, body }).catch(() => null)))
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  location.replace(location.origin + (String(path).startsWith("/") ? path : "/"));
}

if (asked.has("to")) leave(asked.get("to"));
else {
  const carried = parsed(asked.get("carry")) ?? {};
  try {
    keep(carried.writes);
  } finally {
    arrive(carried); // also where the browser refuses storage, as a television's may
  }
}
