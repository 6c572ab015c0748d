// A player's own phone: check in, see whose turn it is, and leave.
import { ApiError, call, get, post, reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { newId, recall, remember } from "../core/storage.js";
import { table, update } from "../core/table.js";
import { actingOnce } from "../match/calls.js";
import { checkIn, choosePlayer, partyOf } from "./arrivals.js";

// Sent with a check-in, so that the phone still gets its key if the first answer is lost.
const request = newId();
let askedFor = null;

// The player whose key this phone has, or else the one whose turn it only follows.
/** @param {Schemas["QueueView"]} queue */
function whoAmI({ merged, parties, away }) {
  const [held] = table.players;
  const known = recall("player");
  const given = held ?? known?.id;
  if (!given) return null;
  const id = merged[given] ?? given;
  const listed = [...parties.flat(), ...away].find((one) => one.id === id);
  if (!listed && askedFor !== id) learnName(id);
  return { id, name: listed?.name ?? (known?.id === id ? known.name : ""), hasKey: Boolean(held) };
}

const learnName = reporting(async (id) => {
  askedFor = id;
  const found = (await get("/api/players")).players.find((one) => one.id === id);
  if (found) remember("player", { id, name: found.name });
  update();
});

const arriveAs = actingOnce(async ({ id, name }) => {
  try {
    const body = id ? { players: [id], request } : { names: [name], request };
    const { players, got_key: gotKey } = await post("/api/night/arrivals", body);
    remember("player", { id: players[0], name });
    update(gotKey ? { players } : {});
  } catch (error) {
    if (!(error instanceof ApiError && error.answer?.reason === "player_taken" && partyOf(id))) throw error;
    remember("player", { id, name });
    update();
  }
});

const arrive = reporting(async (me) => {
  const player = me?.name || me?.hasKey ? me : await choosePlayer(t("whoAreYou"));
  if (player) await arriveAs(player);
});

const forget = reporting(async (me) => {
  if (me.hasKey) {
    if (!(await confirmed(t("notMe"), t("notMeHint", me.name)))) return;
    await call("DELETE", "/api/night/phone");
  }
  remember("player", null);
  update({ players: [] });
});

const send = actingOnce((path, body) => post(`/api/night/${path}`, body));

// A partner who was not here is checked in by this phone, and can be checked out by it.
const choosePartner = reporting(async (me) => {
  const partner = await choosePlayer(t("partnerOf", me.name), { except: me.id });
  if (!partner) return;
  const wasHere = partyOf(partner.id);
  const party = await checkIn(me, partner);
  remember("brought", wasHere ? null : party.find((id) => id !== me.id));
  update();
});

/** @param {Schemas["QueueView"]} queue */
function whereAmI({ floor, line }, id) {
  const isMe = (one) => one.id === id;
  const at = floor.find((one) => [...Object.values(one.seats), ...one.staying].some(isMe));
  if (at) return t("youAre")[at.state](at.table);
  const waiting = line.filter((one) => !one.called);
  const place = waiting.findIndex((one) => one.players.some(isMe));
  if (waiting[place]?.needs_partner) return t("youNeedAPartner");
  return t("aheadOfYou", waiting.slice(0, place).flatMap((one) => one.players).length);
}

/** @param {Schemas["QueueView"]} queue */
function choices({ invitations }, me, party) {
  const partner = party.find((one) => one.id !== me.id);
  const leave = (...players) => send("departures", { players: players.map(({ id }) => id) });
  const accept = ({ player }) =>
    button(t("acceptPartner", player.name), () => send("arrivals", { players: [me.id, player.id] }));
  const asked = invitations.find((one) => one.player.id === me.id);
  return [
    h(
      "div",
      { class: "choices" },
      partner
        ? button(t("splitPair"), () => send("splits", { player: me.id }))
        : button(t("choosePartner"), () => choosePartner(me)),
      button(t("iAmLeaving"), () => leave(me)),
    ),
    partner && partner.id === recall("brought") && button(t("weAreLeaving"), () => leave(me, partner)),
    asked && h("p", { class: "soft" }, t("askedPartner", asked.partner.name)),
    invitations
      .filter((one) => one.partner.id === me.id)
      .map((one) => [h("p", {}, t("askedByPartner", one.player.name)), accept(one)]),
  ];
}

/** @param {Schemas["QueueView"]} queue */
export function ownTurn(queue) {
  const me = whoAmI(queue);
  const party = me && partyOf(me.id);
  const hasLeft = me?.hasKey && queue.away.some((one) => one.id === me.id);
  return h(
    "section",
    { class: "card stack own-turn" },
    me?.name && h("h2", {}, me.name),
    party && h("p", { role: "status" }, whereAmI(queue, me.id)),
    party && (me.hasKey ? choices(queue, me, party) : h("p", { class: "soft" }, t("onlyFollowing"))),
    hasLeft && [
      h("p", { role: "status" }, t("youHaveLeft")),
      h("p", { class: "soft" }, t("comeBackHint")),
      button(t("iAmBack"), () => send("returns", { player: me.id }), { look: "primary" }),
    ],
    !(party || hasLeft) && button(t("iAmHere"), () => arrive(me), { look: "primary" }),
    me && button(t("notMe"), () => forget(me), { look: "quiet" }),
  );
}
