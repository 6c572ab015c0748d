// A player's own phone: check in, see whose turn it is, and leave.
import { post, reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { update } from "../core/table.js";
import { checkIn, choosePartner, choosePlayer, partyOf } from "./arrivals.js";

const arrive = reporting(async (known) => {
  const me = known ?? (await choosePlayer(t("whoAreYou")));
  if (!me) return;
  const [id] = await checkIn(me);
  remember("player", { id, name: me.name });
  update();
});

function forget() {
  remember("player", null);
  update();
}

/** @param {Schemas["QueueView"]} queue */
function whereAmI({ floor, line }, id) {
  const isMe = (one) => one.id === id;
  const at = floor.find((one) => [...Object.values(one.seats), ...one.staying].some(isMe));
  if (at) return t("youAre")[at.state](at.table);
  const waiting = line.filter((one) => !one.called);
  const ahead = waiting.slice(
    0,
    waiting.findIndex((one) => one.players.some(isMe)),
  );
  return t("aheadOfYou", ahead.flatMap((one) => one.players).length);
}

/** @param {Schemas["QueueView"]} queue */
export function ownTurn(queue) {
  const me = recall("player");
  const party = me && partyOf(me.id);
  const send = (path, body) => reporting(() => post(`/api/night/${path}`, body));
  return h(
    "section",
    { class: "card stack own-turn" },
    me && h("h2", {}, me.name),
    party
      ? [
          h("p", { role: "status" }, whereAmI(queue, me.id)),
          h(
            "div",
            { class: "choices" },
            party.length > 1
              ? button(t("splitPair"), send("splits", { player: me.id }))
              : button(t("choosePartner"), () => choosePartner(me)),
            button(t("iAmLeaving"), send("departures", { players: [me.id] })),
          ),
        ]
      : button(t("iAmHere"), () => arrive(me), { look: "primary" }),
    me && button(t("notMe"), forget, { look: "quiet" }),
  );
}
