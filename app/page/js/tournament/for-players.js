// For the players: "where do I sit".
import { field, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { onChange, table } from "../core/table.js";
import { hasWithdrawn, isWaiting, showsTies, tFor, teamName } from "./parts.js";
import { saveTournamentButton } from "./saved-page.js";

const MOST_FOUND = 8;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {Tournament} tournament */
const isChampion = ({ podium: [first] }, index) =>
  first?.rank === 1 && first.teams.length === 1 && first.teams[0].includes(index);

// What to tell somebody who has no match in the round.
/** @param {Tournament} tournament */
function withNoMatch(tournament, pair, index) {
  const { closed, round, bracket } = tournament;
  if (closed) return isChampion(tournament, index) ? "youWon" : "tournamentOver";
  if (!pair.active) return hasWithdrawn(tournament, pair) ? "withdrawn" : "notInTheDraw";
  if (round?.stale) return "noRoundYet";
  if (round?.resting.includes(index)) return "youRest";
  if (!bracket) return "noRoundYet";
  const [final] = bracket.at(-1);
  return final.sides[final.winner]?.includes(index) ? "youWon" : "youAreOut";
}

/** @param {Tournament} tournament */
function matchOf(tournament, seat, index) {
  const { round } = tournament;
  const side = seat.sides.findIndex((team) => team.includes(index));
  const partner = seat.sides[side].filter((one) => one !== index);
  const ahead = round.tables.filter(isWaiting).indexOf(seat);
  const atItsTable = seat.at && !seat.outcome;
  const elsewhere = ahead < 0 ? "yourMatchIsOver" : "waitsForATable";
  return [
    h("p", { class: "where" }, atItsTable ? `${t("table")} ${seat.at}` : t(elsewhere)),
    ahead >= 0 && h("p", {}, t("matchesAhead", ahead)),
    partner.length > 0 && h("p", {}, h("b", {}, t("yourPartner", teamName(tournament, partner)))),
    (atItsTable || ahead >= 0) &&
      h("p", {}, t("youPlay", round.number, teamName(tournament, seat.sides[1 - side]), side === 0)),
  ];
}

/** @param {Tournament} tournament */
function placeOf(tournament, pair, index) {
  const { closed, round } = tournament;
  const seat = !closed && !round?.stale && round?.tables.find((one) => one.sides.flat().includes(index));
  const { rank, wins, losses } = tournament.standings.find((row) => row.pair === pair.name);
  const isFinalist = tournament.finalists.includes(index);
  return h(
    "li",
    { class: "card stack" },
    h("h2", {}, pair.name),
    seat
      ? matchOf(tournament, seat, index)
      : h("p", { class: "where" }, tFor(tournament, withNoMatch(tournament, pair, index))),
    round?.stale && warning(t("oldDraw")),
    showsTies(tournament) &&
      h(
        "p",
        { class: "soft" },
        t("yourRank", rank, wins, losses),
        isFinalist && ` ${t("figuresBeforeTheFinal")}`,
      ),
  );
}

let showFound = () => {};
onChange(() => showFound());

// `why` says that a table's code led here, as it no longer works.
export function whereScreen(why) {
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
    why === "old-code" && warning(t("oldCode")),
    why === "ended" && warning(t("codesEnded")),
    field(tFor(table.tournament, "yourName"), search),
    found,
    table.tournament?.round && saveTournamentButton(),
  );
}
