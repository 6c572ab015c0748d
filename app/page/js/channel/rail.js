// Beside the tables: who is called, who waits, who leads, and a code to scan.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table, update } from "../core/table.js";
import { partyName } from "../match/calls.js";
import { PAIRS, seatsOf } from "../match/sides.js";
import { byeLine, showsTies } from "../tournament/parts.js";
import { age, lasts } from "../tv/timing.js";
import { isUpright, name, standingRow } from "./cards.js";
import { pageOf } from "./layout.js";

const CALLS_SHOWN = 2;
const MOST_KEPT = 8; // rows at the head of a list that is shown a page at a time
const LINKS_MS = 20000; // no snapshot says that the players' code or the server's address has changed

let [links, askedFor, asked] = [null, null, 0];

/** @returns {Schemas["ChannelLinks"] | null} */
function currentLinks() {
  const about = [table.online, !table.queue, table.shows_players_code].join();
  if (about !== askedFor || !lasts(age("links", asked), LINKS_MS)) {
    const mine = ++asked;
    askedFor = about;
    lasts(age("links", asked), LINKS_MS);
    const take = (answer) => {
      if (mine === asked) links = answer;
      update();
    };
    if (table.online) get("/api/channel/links").then(take, () => {});
  }
  return links;
}

function codeCard() {
  const { watch, where, players } = currentLinks() ?? {};
  const [link, words] =
    table.tournament && !table.tournament.closed
      ? [where, "whereDoISit"]
      : table.queue && players
        ? [players, "scanToPlay"]
        : [watch, "scanToWatch"];
  return (
    link &&
    h(
      "section",
      { class: "scan" },
      h("img", { src: link.qr, alt: t("qrCode", t(words)) }),
      h("h2", {}, t(words)),
    )
  );
}

/** @param {Schemas["Call"]} call */
const callCard = ({ table: number, seats }) =>
  h(
    "section",
    { class: "summons" },
    h("h2", {}, t("calledTo", number)),
    PAIRS.map((side) => h("p", {}, name(partyName(seatsOf(side).map((seat) => seats[seat]))))),
  );

// `paged` lists show all their rows in turn. Others show as many of the first as fit.
const list = (title, note, rows, paged) =>
  rows.length > 0 &&
  h(
    "section",
    { class: `list ${paged ? "paged" : ""}`, "--share": Math.min(rows.length, paged ? 12 : 6) + 2 },
    h("h2", {}, title, h("small", {}, note)),
    h("ol", {}, rows),
  );

const row = (place, text, isPerson, ...rest) =>
  h("li", { class: "row-of" }, h("span", { class: "rank" }, place), name(text, isPerson), rest);

function theLine() {
  const waiting = (table.queue?.line ?? []).filter((party) => !party.called);
  const rows = waiting.map(({ players, needs_partner: isAlone }, index) =>
    row(index + 1, partyName(players), true, isAlone && h("small", {}, t("noPartner"))),
  );
  return list(t("theLine"), waiting.length, rows, true);
}

function leaders() {
  const { tournament, leaders: rows } = table;
  if (tournament) {
    const ranked = showsTies(tournament) ? tournament.standings : [];
    const lines = ranked.map((one) => standingRow(tournament, one));
    return list(t("deskNav").standings, t("standingsKey"), lines, true);
  }
  const place = ({ won, played }) => 1 + rows.findIndex((one) => one.won === won && one.played === played);
  const lines = rows.map((one) =>
    row(place(one), one.name, one.is_player, h("b", {}, `${one.won}-${one.played - one.won}`)),
  );
  return list(t("leadersTonight"), t("leadersKey"), lines, false);
}

// Before any result, a tournament's rail lists who has entered.
function entrants() {
  const { tournament } = table;
  if (!tournament || showsTies(tournament)) return null;
  const entered = tournament.pairs.filter((pair) => pair.active);
  const rows = entered.map((pair) => row("·", pair.name, tournament.plan.format === "rotating"));
  return list(t("entered"), entered.length, rows, true);
}

// `own` is the pad of a room's only table.
export function rail(turn, own) {
  const [calls, { tournament }] = [[...(table.night?.calls ?? [])].reverse(), table];
  const resting = tournament?.round && !tournament.closed && byeLine(tournament, tournament.round);
  return h(
    "div",
    { class: "aside" },
    !isUpright() && pageOf(calls, CALLS_SHOWN, turn).map(callCard),
    resting && h("section", { class: "resting" }, resting),
    own,
    theLine(),
    entrants() || leaders(),
    codeCard(),
  );
}

// Leaves in each list the rows that it has space for. The first of them never turn away.
export function fitLists(channel, turn) {
  const lists = [...channel.querySelectorAll(".list ol")].map((one) => {
    const [height, rows] = [one.getBoundingClientRect().height, [...one.children]];
    const size = Math.max(Math.floor((height + 1) / rows[0].getBoundingClientRect().height), 1);
    const page = one.parentElement.classList.contains("paged") ? turn : 0;
    const kept = Math.min(Math.floor(size / 2), MOST_KEPT);
    const shown = pageOf(rows, size, page, kept);
    return { one, height, rows: shown, afterAGap: kept && shown[kept] !== rows[kept] && shown[kept] };
  });
  for (const { one, height, rows, afterAGap } of lists) {
    if (afterAGap) afterAGap.classList.add("after-a-gap");
    one.style.height = `${height}px`;
    one.replaceChildren(...rows);
  }
}
