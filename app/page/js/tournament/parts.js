// What the desk, the television and the printed sheets all show.
import { call, reporting } from "../core/api.js";
import { h, shield } from "../core/dom.js";
import { t } from "../core/language.js";
import { table, update } from "../core/table.js";
import { signed, withMinus } from "../match/sides.js";

/** @param {Tournament} tournament */
export const pairName = (tournament, index) => tournament.pairs[index].name;
/** @param {Tournament} tournament */
export const teamName = (tournament, team) => team.map((one) => pairName(tournament, one)).join(" / ");
// One that is out of the draw and has no result may only be on the waiting list.
/** @param {Schemas["StandingView"]} [row] */
const hasPlayed = (row) => Boolean(row && row.wins + row.losses > 0);
/** @param {Tournament} tournament */
const rowOf = (tournament, { name }) => tournament.standings.find((row) => row.pair === name);
/** @param {Tournament} tournament */
export const hasWithdrawn = (tournament, pair) => !pair.active && hasPlayed(rowOf(tournament, pair));
// A name that says who has withdrawn, or is not playing.
/** @param {Schemas["StandingView"]} row */
export const standingName = (row) =>
  row.withdrawn ? t(hasPlayed(row) ? "withdrew" : "isNotPlaying", row.pair) : row.pair;
/** @param {Tournament} tournament */
export const markedName = (tournament, team) =>
  team
    .map((one) => tournament.pairs[one])
    .map((pair) => (pair.active ? pair.name : standingName(rowOf(tournament, pair))))
    .join(" / ");
/** @param {Tournament} tournament */
export const rivalsText = (tournament, sides) =>
  sides.map((team) => teamName(tournament, team)).join(` ${t("against")} `);
/** @param {Tournament} tournament */
export const activeCount = ({ pairs }) => pairs.filter((pair) => pair.active).length;
/** @param {Tournament} tournament */
export const isIndividual = (tournament) => tournament?.plan.format === "rotating";
export const roundName = (round) =>
  round.stage ? t("stageName", round.stage) : t("roundNumber", round.number);
export const placeName = (round, seat) =>
  (seat.at ? t("roundAndTable", round.number, seat.at) : t("roundNumber", round.number)) +
  (seat.for_third ? ` · ${t("thirdPlace")}` : "");

// Like `t`, but worded for players instead of pairs in a tournament that they enter one by one.
/** @param {Tournament} tournament */
export function tFor(tournament, key, ...values) {
  const own = isIndividual(tournament) && t("forPlayers")[key];
  return typeof own === "function" ? own(...values) : own || t(key, ...values);
}

/** @param {{ name: string }} tournament */
export const titleOf = (tournament) => tournament.name || t("tournament");

// Changes the tournament, and resolves with it.
/** @returns {Promise<Tournament>} */
export async function send(method, path, body) {
  shield();
  const before = table.tournament;
  const answer = await call(method, `/api/tournament${path}`, body);
  // The answer is dropped if the stream has sent a state meanwhile, as that may be the newer one.
  if (table.tournament === before) update(answer);
  return answer.tournament;
}

export const sending = (...request) => reporting(() => send(...request));

/** @param {Tournament} tournament */
export const showsTies = ({ standings }) => standings.some(hasPlayed);

/** @param {Tournament} tournament */
export function standingsTable(tournament) {
  const withOpponents = tournament.plan.tie_breaks.includes("opponents_wins");
  const columns = ["#", tFor(tournament, "pair"), ...t("standingsColumns")];
  if (withOpponents) columns.push(t("opponentsWinsColumn"));
  const line = (row) =>
    h(
      "tr",
      {},
      h("td", {}, row.rank, row.tied && showsTies(tournament) && "="),
      h("th", { scope: "row" }, standingName(row)),
      [row.wins, row.losses, signed(row.efectividad), row.points].map((cell) => h("td", {}, cell)),
      withOpponents && h("td", {}, row.opponents_wins),
    );
  return h(
    "table",
    { class: "figures standings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, tournament.standings.map(line)),
  );
}

/** @param {Tournament} tournament */
export const standingsNote = (tournament) =>
  h(
    "p",
    { class: "soft" },
    [
      tournament.bracket && t("bracketRanks"),
      tournament.finalists.length > 0 && t("figuresBeforeTheFinal"),
      t(
        "rankedBy",
        tournament.plan.tie_breaks.map((name) => t("tieBreaks")[name]),
      ),
      showsTies(tournament) && tournament.standings.some((row) => row.tied) && t("tiedNote"),
      ...tournament.ties
        .filter((tie) => tie.settled)
        .map((tie) => t("settledNote", tie.pairs.map((one) => pairName(tournament, one)).join(", "))),
    ]
      .filter(Boolean)
      .join(" "),
  );

export const isWaiting = (seat) => !seat.at && !seat.outcome;
/** @param {Tournament} tournament */
export const withdrawnFrom = (tournament, seat) =>
  seat.sides.flat().filter((one) => !tournament.pairs[one].active);
export const pointsOf = (seat) =>
  (seat.outcome?.points ?? (seat.match ? seat.score : ["", ""])).map(withMinus);

// A match's place in the list: at a table, then waiting for one, then gone from its table.
const progress = (seat) => (isWaiting(seat) ? 1 : seat.left_table || !seat.at ? 2 : 0);
export const byTable = (seats) =>
  [...seats].sort((a, b) => progress(a) - progress(b) || a.at - b.at || a.table - b.table);

/** @param {Tournament} tournament */
export const pairingsTable = (tournament, seats) =>
  h(
    "table",
    { class: "figures pairings" },
    h(
      "thead",
      { class: "unseen" },
      h(
        "tr",
        {},
        [t("table"), t("pair"), t("score"), t("pair")].map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      seats.map((seat) => {
        const name = (side) => h("td", {}, markedName(tournament, seat.sides[side]));
        const between = [
          t("against"),
          seat.for_third && h("small", { class: "soft" }, h("br"), t("thirdPlace")),
        ];
        const place = [seat.at, t("waitsShort"), "–"][progress(seat)];
        return h("tr", {}, h("th", { scope: "row" }, place), name(0), h("td", {}, between), name(1));
      }),
    ),
  );

/** @param {Tournament} tournament */
export function byeLine(tournament, round) {
  const names = round.resting.map((pair) => markedName(tournament, [pair])).join(", ");
  return names && h("p", {}, t(round.stage ? "goesOn" : "rests", names, round.resting.length));
}

// The top places. A tie shares its place, and those left in an unplayed final have none.
/** @param {Tournament} tournament */
export function podium(tournament) {
  const place = ({ rank, teams }) =>
    h(
      "li",
      { class: rank === 1 && teams.length === 1 ? "champion" : null },
      h("b", {}, rank ?? "?", rank && teams.length > 1 && "="),
      h(
        "div",
        {},
        teams.map((team) => h("span", {}, markedName(tournament, team))),
      ),
    );
  return tournament.podium.length > 0 && h("ol", { class: "podium" }, tournament.podium.map(place));
}
