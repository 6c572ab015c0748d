// Check players in: a tap on a name, or two letters of it first.
import { get, post, reporting } from "../core/api.js";
import { button, field, h, redraw, shield, toast, toggle } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { nameInput } from "../match/names-form.js";
import { matching, sameName } from "../match/suggestions.js";

const MOST_OFFERED = 60;

export const partyOf = (id) => table.queue?.parties.find((party) => party.some((one) => one.id === id));

/**
 * A search field over the roster. `onPick` gets `{ id, name }`, without an id for a new name.
 * A former name finds its player, and is offered as a new one only with `mayReuse`.
 * @param {(Schemas["Person"] & { former?: string[] })[]} players
 * @param {{ onPick: Function, isMarked?: Function, mayAdd?: boolean, mayReuse?: boolean, most?: number }} how
 */
export function playerPicker(
  players,
  { onPick, isMarked = () => false, mayAdd = true, mayReuse = false, most = MOST_OFFERED },
) {
  const list = h("div", { class: "choices people" });
  // A pick redraws the list, so a second tap is ignored until a moment after that.
  let picking = false;
  const pick = (one) =>
    reporting(async () => {
      if (picking) return;
      picking = true;
      try {
        await onPick(one);
      } finally {
        picking = false;
      }
      input.value = "";
      draw();
      shield();
    });
  // "Luis" may mean Luisa or a new player, so Enter takes only the very name, or the only choice.
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const offered = input.value.trim() ? [...list.querySelectorAll("button")] : [];
    offered.find((one) => offered.length === 1 || sameName(one.textContent, input.value))?.click();
  }
  const input = nameInput({ type: "search", oninput: draw, onkeydown });

  function draw() {
    const name = input.value.trim();
    const names = players.flatMap((one) => [one.name, ...(one.former ?? [])].map((text) => ({ one, text })));
    const found = [...new Set(matching(names, name, ({ text }) => text).map(({ one }) => one))].slice(
      0,
      most,
    );
    if (!name) found.sort((a, b) => a.name.localeCompare(b.name, language));
    const isKnown = names.some(({ one, text }) => sameName(mayReuse ? one.name : text, name));
    const isNew = mayAdd && name && !isKnown;
    redraw(
      list,
      found.map((one) => button(one.name, pick(one), { "aria-pressed": isMarked(one) || null })),
      isNew && button(t("addNamed", name), pick({ name }), { icon: "plus", look: "quiet" }),
    );
  }

  draw();
  shield();
  return [field(t("findPlayer"), input), list];
}

export async function checkIn(...party) {
  const players = party.filter((one) => one.id).map((one) => one.id);
  const names = party.filter((one) => !one.id).map((one) => one.name);
  return (await post("/api/night/arrivals", { players, names })).players;
}

let loading = false;

// The roster for a sheet. Null for a second tap while it is on its way, which would open a second sheet.
async function roster() {
  if (loading) return null;
  loading = true;
  try {
    return (await get("/api/players")).players;
  } finally {
    loading = false;
  }
}

// Resolves with the one who is chosen, or with undefined.
export async function choosePlayer(title, { except = null, mayAdd = true } = {}) {
  const players = (await roster())?.filter((one) => one.id !== except);
  if (!players) return;
  return new Promise((resolve) => {
    const sheet = openSheet(title, { onclose: resolve });
    const onPick = (one) => {
      resolve(one);
      sheet.close();
    };
    sheet.show(playerPicker(players, { onPick, mayAdd }));
  });
}

export const choosePartner = reporting(async (player) => {
  const partner = await choosePlayer(t("partnerOf", player.name), { except: player.id });
  if (partner) await checkIn(player, partner);
});

// The check-in sheet. It stays open for the next arrival.
export const openArrivals = reporting(async () => {
  /** @type {Schemas["Person"][]} */
  const players = await roster();
  if (!players) return;
  const sheet = openSheet(t("whoCame"));
  const arrived = new Set();
  let inPairs = false,
    first = null;

  async function onPick(one) {
    if (inPairs && (!first || sameName(first.name, one.name))) {
      first = first ? null : one;
      return drawFoot();
    }
    const party = [first, one].filter(Boolean);
    const ids = await checkIn(...party);
    const added = party.filter(({ id }) => !id).reverse();
    added.forEach(({ name }, index) => players.push({ id: ids.at(-1 - index), name }));
    ids.forEach((id) => arrived.add(id));
    toast(t("checkedIn", party.map(({ name }) => name).join(" / ")));
    first = null;
    drawFoot();
  }

  const foot = h("div", { class: "stack" });
  const togglePairs = () => {
    [inPairs, first] = [!inPairs, null];
    drawFoot();
    shield();
  };
  const drawFoot = () =>
    redraw(
      foot,
      inPairs && h("p", { role: "status" }, first ? t("partnerOf", first.name) : t("tapBoth")),
      h(
        "div",
        { class: "choices" },
        toggle(t("asAPair"), inPairs, togglePairs),
        button(t("done"), sheet.close, { look: "primary" }),
      ),
    );
  const isMarked = ({ id }) => arrived.has(id) || Boolean(partyOf(id)) || first?.id === id;
  drawFoot();
  sheet.show(playerPicker(players, { onPick, isMarked }), foot);
});
