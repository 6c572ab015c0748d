// The room's television channel, and the overlay that follows its featured match.
import { h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { table, update } from "../core/table.js";
import { clockFace } from "../match/clock.js";
import { pad } from "../match/pad.js";
import { LEVELS_IN_THE_TREE, bracketView } from "../tournament/bracket.js";
import { isStaggered } from "../tournament/clocks.js";
import { publicFlags } from "../tournament/flags.js";
import { podium, roundName, showsTies, titleOf } from "../tournament/parts.js";
import { channelControls } from "../tv/controls.js";
import { shortChain } from "../tv/emblems.js";
import { overlay } from "../tv/overlay.js";
import { stage, totals } from "../tv/stage.js";
import { age, redrawIn } from "../tv/timing.js";
import { fitGrid, fitNames, grid, isUpright, name, standingRow, tableCard } from "./cards.js";
import { cutter, featurer } from "./director.js";
import { follow } from "./followed.js";
import { pageOf } from "./layout.js";
import { fitLists, rail } from "./rail.js";
import { ofAMatch, tableCards } from "./tables.js";

const TURN_MS = 8000;
const MOST_CARDS = 64; // at once: a larger room is shown a page at a time

const [chooseCut, chooseFeatured] = [cutter(), featurer()];

addEventListener("resize", () => table.onChannel && update());

// How many turns have passed since `what` began.
function turnOf(key, what) {
  const aged = age(key, what);
  redrawIn(TURN_MS - (aged % TURN_MS));
  return Math.floor(aged / TURN_MS);
}

const isOver = (round) => round.tables.every((seat) => seat.outcome);

// What takes turns on the felt. A phone has only the first, and scrolls.
function scenes() {
  const { tournament } = table;
  if (!tournament?.round) return ["tables"];
  const { closed, round, bracket } = tournament;
  const hasTree = bracket && round.stage && round.stage <= 2 ** LEVELS_IN_THE_TREE;
  const summary = hasTree ? "bracket" : "standings";
  if (closed && tournament.podium.length) return ["podium", "podium", summary];
  if (isOver(round)) return ["tables", summary, summary];
  return hasTree ? ["tables", "tables", "tables", "bracket"] : ["tables"];
}

const felt = (...content) => h("div", { class: "stage" }, h("div", { class: "middle" }, content));

const idle = () =>
  h(
    "div",
    { class: "between" },
    shortChain(),
    h("p", { class: "opens" }, t(table.tournament ? "noRoundYet" : "noMatchYet")),
  );

/** @param {Tournament} tournament */
function fittedBracket(tournament) {
  const bracket = bracketView(tournament, false);
  for (const team of bracket.querySelectorAll("p > span:not(.soft)"))
    team.replaceWith(name(team.textContent));
  return bracket;
}

function wholeRoom(scene, cards, page) {
  const { tournament } = table;
  const paged = (rows) => (isUpright() ? rows : pageOf(rows, MOST_CARDS, page));
  if (scene === "podium") return felt(podium(tournament));
  if (scene === "bracket") return felt(fittedBracket(tournament));
  if (scene === "standings" && showsTies(tournament))
    return felt(
      grid(
        "ranks",
        paged(tournament.standings).map((row) => standingRow(tournament, row)),
      ),
    );
  if (!table.queue && cards.every((card) => card.state === "free")) return felt(idle());
  return felt(grid(tournament?.round?.stale ? "out-of-date" : "", paged(cards).map(tableCard)));
}

// One table as its own television shows it, under its score if the felt has something else.
/** @param {Schemas["TableView"]} view */
function oneTable({ table: number, match, camera }) {
  const { element, hasScore } = stage(match, camera);
  const { target, lowest_wins } = match.rules;
  const card = ofAMatch({
    table: number,
    match: { ...match, target, lowest_wins, hand_count: match.rounds.length },
    camera: "off",
  });
  return [!hasScore && h("ul", { class: "banner" }, tableCard(card)), element];
}

// Mexican Train has its pad on the felt, so the totals go beside it.
/** @param {Match} match */
const beside = (match) => (match.rules.lowest_wins ? totals(match) : pad(match));

// The only table in play has the screen to itself. Among several, one near its end has it for a while.
function tableToShow(cards, scene) {
  if (isUpright()) return null;
  const shown = cards.filter((card) => card.state !== "free").map((card) => card.number);
  const cut = chooseCut(
    table.room.filter((one) => shown.includes(one.table)),
    performance.now(),
  );
  redrawIn(cut.wait);
  if (cards.length > 1) return cut.table;
  const [only] = cards;
  const hasMatch =
    only?.state === "called" ? table.queue.floor[0].match : only?.sides[0]?.points !== undefined;
  return scene === "tables" && hasMatch ? only.number : null;
}

function eventName() {
  const { tournament, queue } = table;
  if (!tournament) return queue ? t("clubNight") : "";
  const round = tournament.closed ? t("finalResult") : tournament.round && roundName(tournament.round);
  return [titleOf(tournament), round].filter(Boolean).join(" · ");
}

function heading(note) {
  const { tournament, place } = table;
  const [title, ...rest] = [place, eventName()].filter(Boolean);
  const isTimed =
    tournament?.clock && tournament.minutes > 0 && !isStaggered(tournament) && !isOver(tournament.round);
  return h(
    "div",
    { class: "marquee" },
    h(
      "div",
      {},
      h("h1", { class: "clipped" }, title ?? "Tranque"),
      rest.map((words) => h("p", { class: "clipped" }, words)),
    ),
    note && h("b", { class: "now-showing" }, note),
    tournament?.clock?.running === false && h("b", { class: "now-showing" }, t("paused")),
    isTimed && clockFace(),
  );
}

export function channelScreen() {
  const [{ tournament }, cards, inTurn] = [table, tableCards(table), scenes()];
  const step = isUpright() ? 0 : turnOf("scene", `${inTurn} ${tournament?.round?.number}`);
  const [scene, turn] = [inTurn[step % inTurn.length], turnOf("channel", true)];
  const number = tableToShow(cards, scene);
  const view = follow(number);
  const isCut = Boolean(view?.match) && view.table === number;
  const note = isCut
    ? cards.length > 1 && t(view.match.winner ? "tableNumber" : "nearTheEnd", number)
    : scene === "standings" && `${t("deskNav").standings} · ${t("standingsKey")}`;
  const flags = tournament ? pageOf(publicFlags(tournament), 1, turn) : [];
  return h(
    "div",
    { class: "tv channel" },
    h(
      "div",
      { class: `main ${isCut ? "cut" : ""}` },
      heading(note),
      flags,
      tournament?.round?.stale && warning(t("oldDraw")),
      isCut ? oneTable(view) : wholeRoom(scene, cards, Math.floor(step / inTurn.length)),
    ),
    rail(
      turn,
      isCut && cards.length === 1 && !table.queue && view.match.hands.length > 0 && beside(view.match),
    ),
    channelControls(),
  );
}

// Sizes what `channelScreen` gave, which can be measured only once it is on the page.
export function fitChannel(channel) {
  fitGrid(channel);
  if (!isUpright()) fitLists(channel, turnOf("channel", true));
  fitNames(channel);
}

export function featuredOverlay() {
  const { table: number, wait } = chooseFeatured(table.room, table.featured, performance.now());
  redrawIn(wait);
  const view = follow(number);
  const event = table.tournament ? eventName() : [table.place, eventName()].filter(Boolean).join(" · ");
  return overlay(view?.match, { camera: view?.camera, number: view?.table, event });
}
