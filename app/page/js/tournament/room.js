// For the players: the projector, and "where do I sit".
import { get } from "../core/api.js";
import { field, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { onChange, table, update } from "../core/table.js";
import { clockFace } from "../match/clock.js";
import { byeLine, pairName, pairingsTable, podium, standingsTable, titleOf } from "./parts.js";

const ROWS = 14;
const PAGE_MS = 8000;
const MOST_FOUND = 8;

let turn = 0,
  whereLink;

// A long list is shown a page at a time.
const pageOf = (rows) => rows.slice((turn % Math.ceil(rows.length / ROWS || 1)) * ROWS).slice(0, ROWS);

if (location.pathname === "/room") setInterval(() => update({ turn: ++turn }), PAGE_MS);

/** @param {Tournament} tournament */
export async function projectorScreen(tournament) {
  if (!tournament) return h("div", { class: "room" }, h("h1", {}, t("noTournament")));
  whereLink ??= await get("/api/tournament/where");
  const { round, closed } = tournament;
  return h(
    "div",
    { class: "room" },
    h(
      "div",
      { class: "row head" },
      h(
        "h1",
        { class: "grow" },
        [titleOf(tournament), round && !closed && t("roundNumber", round.number)].filter(Boolean).join(" · "),
      ),
      tournament.clock?.running === false && h("span", {}, t("paused")),
      tournament.clock && tournament.minutes > 0 && clockFace(),
      h("span", { class: "soft" }, t("whereDoISit")),
      h("img", { src: whereLink.qr, alt: t("qrCode", t("whereDoISit")) }),
    ),
    h(
      "section",
      { class: "card" },
      closed
        ? podium(tournament)
        : round
          ? [pairingsTable(tournament, pageOf(round.tables), true), byeLine(tournament, round)]
          : t("noRoundYet"),
    ),
    h("section", { class: "card" }, standingsTable(pageOf(tournament.standings))),
  );
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {Tournament} tournament */
function placeOf(tournament, pair, index) {
  const { round } = tournament;
  const seat = !tournament.closed && round?.tables.find((one) => one.pairs.includes(index));
  const rank = tournament.standings.find((row) => row.pair === pair.name);
  const side = seat && seat.pairs.indexOf(index);
  const elsewhere = tournament.closed
    ? "tournamentOver"
    : !pair.active
      ? "withdrawn"
      : round?.bye === index
        ? "youRest"
        : "noRoundYet";
  return h(
    "li",
    { class: "card stack" },
    h("h2", {}, pair.name),
    h("p", { class: "where" }, seat ? `${t("table")} ${seat.table}` : t(elsewhere)),
    seat && h("p", {}, t("youPlay", round.number, pairName(tournament, seat.pairs[1 - side]), side === 0)),
    h("p", { class: "soft" }, t("yourRank", rank.rank, rank.wins, rank.losses)),
  );
}

let showFound = () => {};
onChange(() => showFound());

export function whereScreen(codeWasOld) {
  const found = h("ul", { class: "stack" });
  const search = h("input", { type: "search", value: recall("myPair", ""), oninput: () => showFound() });
  showFound = () => {
    const { tournament } = table;
    remember("myPair", search.value);
    const fits = (pair) =>
      [pair.name, ...pair.players].some((name) => plain(name).includes(plain(search.value)));
    const cards = (tournament?.pairs ?? [])
      .flatMap((pair, index) => (fits(pair) ? [[pair, index]] : []))
      .slice(0, MOST_FOUND);
    redraw(
      found,
      cards.length
        ? cards.map(([pair, index]) => placeOf(tournament, pair, index))
        : h("li", {}, t(tournament ? "noSuchPair" : "noTournament")),
    );
  };
  showFound();
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("whereDoISit")),
    codeWasOld && warning(t("oldCode")),
    field(t("yourName"), search),
    found,
  );
}
