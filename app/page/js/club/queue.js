// The night: its tables and its line. Players see their turn, and the organiser changes it.
import { call, post, reporting } from "../core/api.js";
import { button, h, icon, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { ask, confirmed } from "../core/sheet.js";
import { recall } from "../core/storage.js";
import { table } from "../core/table.js";
import { actingOnce, partyName, seatPlan, startCalled } from "../match/calls.js";
import { withMinus } from "../match/sides.js";
import { checkIn, choosePartner, openArrivals, partyOf } from "./arrivals.js";
import { showOwnCode, showPlayersCode } from "./codes.js";
import { setUpNight } from "./night-form.js";
import { ownTurn } from "./own-turn.js";

// One player's menu. A move names the neighbour that was shown, so it is right even if the line has changed.
const openPlayer = reporting(async (player) => {
  const [party, { line }] = [partyOf(player.id), table.queue];
  if (!party) return (await confirmed(t("checkInName", player.name))) && checkIn(player);
  const place = line.findIndex((one) => one.players.some(({ id }) => id === player.id));
  const move = (to) => () => post("/api/night/moves", { player: player.id, before: line[to]?.players[0].id });
  const leave = (players) => () => post("/api/night/departures", { players: players.map(({ id }) => id) });
  const [canRise, canFall] = [place > 0, place >= 0 && place < line.length - 1];
  const options = [
    canRise && [t("moves").first, move(0)],
    place > 1 && [t("moves").up, move(place - 1)],
    canFall && place < line.length - 2 && [t("moves").down, move(place + 2)],
    canFall && [t("moves").last, move(line.length)],
    party.length > 1
      ? [t("splitPair"), () => post("/api/night/splits", { player: player.id })]
      : [t("choosePartner"), () => choosePartner(player)],
    ...party.map((one) => [t("leaves", one.name), leave([one])]),
    party.length > 1 && [t("bothLeave"), leave(party)],
    [t("ownCodeOf", player.name), () => showOwnCode(player)],
  ];
  const choices = options.filter(Boolean).map(([label, value]) => ({ label, value }));
  await (
    await ask(partyName(party), choices, { layout: "menu" })
  )?.();
});

const named = (label, player) =>
  table.isOrganiser
    ? h("button", { class: "person", onclick: () => openPlayer(player) }, label)
    : h("b", {}, label);

const clearTable = reporting(async ({ table: number, match, state }) => {
  const hint = t(state === "playing" ? "clearPlayingHint" : "clearHint");
  if (await confirmed(t("clearTable", number), hint))
    await post(`/api/night/tables/${number}/clear`, { match });
});

/** @param {Schemas["QueueTable"]} one */
function tableCard(one) {
  const { table: number, state, seats, score, staying, wins, match, due } = one;
  const runsIt = table.isOrganiser || table.keys.includes(number);
  const points = score && Object.values(score).map(withMinus).join(" – ");
  const stays = staying.length > 0 && t("staying", partyName(staying), wins);
  return h(
    "li",
    { class: `card night-table ${state === "called" ? "call" : ""}` },
    h(
      "h2",
      {},
      h("span", {}, t(state === "called" ? "calledTo" : "tableNumber", number)),
      points && h("span", {}, points),
    ),
    seatPlan(seats, (player) => named(player.name, player)),
    state === "waiting" &&
      h(
        "p",
        {},
        staying.map((player) => named(player.name, player)),
      ),
    h("p", { class: "soft" }, [stays, t("tableStates")[state]].filter(Boolean).join(" ")),
    due.length > 0 && warning(t("wasDue", partyName(due))),
    runsIt &&
      h(
        "div",
        { class: "row even" },
        state === "called" &&
          button(t("startCalled"), () => startCalled(one), {
            look: "primary",
            "data-key": `start-${number}`,
          }),
        state === "playing" && h("a", { class: "button", href: `/?table=${number}` }, t("score")),
        match &&
          table.isOrganiser &&
          button(t("allRise"), () => clearTable(one), { look: "quiet", "data-key": `clear-${number}` }),
      ),
  );
}

/** @param {Schemas["QueueView"]} queue */
function theLine({ line }) {
  const row = ({ players, called, needs_partner }) =>
    h(
      "li",
      {},
      named(partyName(players), players[0]),
      called && h("span", { class: "soft" }, t("tableNumber", called)),
      needs_partner && h("span", { class: "soft" }, t("needsAPartner")),
    );
  return h(
    "section",
    { class: "card stack turns" },
    h("h2", {}, t("theLine")),
    line.length ? h("ol", {}, line.map(row)) : h("p", { class: "soft" }, t("nobodyWaits")),
  );
}

const takeStep = actingOnce(async (way, { revision, explanation }) => {
  await post(`/api/night/${way}`, { revision });
  toast(t(way === "undo" ? "undone" : "redone", said(explanation)));
});

// Undo or Redo, with the step that it would change.
/**
 * @param {"undo" | "redo"} way
 * @param {Schemas["Undoable"] | null} step
 */
const stepButton = (way, step) =>
  button([t(way), step && h("small", {}, said(step.explanation))], () => takeStep(way, step), {
    look: `step ${way}`,
    disabled: !step,
    "data-key": way,
  });

const closeNight = reporting(async () => {
  if (!(await confirmed(t("closeNight"), t("closeNightHint")))) return;
  await call("DELETE", "/api/night");
  location.hash = "#/share";
});

/** @param {Schemas["QueueView"]} queue */
const organisersPart = ({ away, redo }) => [
  away.length > 0 &&
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("haveLeft")),
      h(
        "div",
        { class: "choices people" },
        away.map((one) =>
          button(
            t("isBack", one.name),
            actingOnce(() => checkIn(one)),
          ),
        ),
      ),
    ),
  h(
    "div",
    { class: "menu" },
    button(t("playersCode"), showPlayersCode, { icon: "code" }),
    h("a", { class: "button", href: "#/codes" }, icon("code"), t("papers").codes),
    button(t("nightRules"), setUpNight, { icon: "settings" }),
    h("a", { class: "button", href: "/tables" }, icon("screen"), t("television")),
    button(t("closeNight"), closeNight, { icon: "power" }),
  ),
  h(
    "div",
    { class: "foot night-steps" },
    redo && stepButton("redo", redo),
    stepButton("undo", table.undo),
    button(t("checkIn"), openArrivals, { look: "primary" }),
  ),
];

export function queueScreen(linkWasOld) {
  const { queue, isOrganiser, mayCheckIn } = table;
  const linkHasEnded = table.lockedOut && !mayCheckIn && recall("player");
  const heading = [h("h1", {}, t("clubNight")), (linkWasOld || linkHasEnded) && warning(t("oldPlayersLink"))];
  if (!queue)
    return h(
      "div",
      { class: "page stack" },
      heading,
      h("p", {}, t(isOrganiser ? "clubNightHint" : "noNight")),
      isOrganiser && [
        button(t("openNight"), setUpNight, { look: "primary" }),
        table.undo && stepButton("undo", table.undo),
      ],
    );
  return h(
    "div",
    { class: "page stack night" },
    heading,
    mayCheckIn && !isOrganiser && ownTurn(queue),
    h("div", { class: "floor" }, h("ul", {}, queue.floor.map(tableCard)), theLine(queue)),
    isOrganiser && organisersPart(queue),
  );
}
