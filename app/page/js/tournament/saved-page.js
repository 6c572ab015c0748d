// The tournament as one page to take home.
import { get, reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { dateText, t } from "../core/language.js";
import { fileName, savePage } from "../core/saving.js";
import { bracketView } from "./bracket.js";
import { publicFlags } from "./flags.js";
import {
  byeLine,
  markedName,
  podium,
  pointsOf,
  roundName,
  standingsNote,
  standingsTable,
  titleOf,
} from "./parts.js";

/**
 * @param {Tournament} tournament
 * @param {Schemas["RoundView"]} round
 */
function results(tournament, round) {
  const card = (seat) =>
    h(
      "li",
      { class: "card past" },
      seat.sides.map((team, side) => {
        const look = { class: seat.outcome?.winner === side ? "won" : null };
        return [h("span", look, markedName(tournament, team)), h("span", look, pointsOf(seat)[side])];
      }),
      seat.for_third && h("span", { class: "soft" }, t("thirdPlace")),
      !seat.outcome && h("span", { class: "soft" }, t("unfinished")),
    );
  return [
    h("h2", {}, roundName(round)),
    h("ul", { class: "stack" }, round.tables.map(card)),
    byeLine(tournament, round),
  ];
}

async function saveTournament() {
  const { tournament } = await get("/api/tournament");
  const rounds = [];
  for (let number = 1; number <= tournament.rounds; number++) {
    const { round } = (await get(`/api/tournament?round=${number}`)).tournament;
    if (round.started) rounds.push(results(tournament, round));
  }
  savePage(
    fileName(titleOf(tournament)),
    titleOf(tournament),
    h("p", { class: "soft" }, t("savedOn", dateText(Date.now()))),
    publicFlags(tournament),
    podium(tournament),
    h("h2", {}, t("deskNav").standings),
    h("div", { class: "card" }, standingsTable(tournament)),
    standingsNote(tournament),
    tournament.bracket && bracketView(tournament),
    rounds,
  );
}

export const saveTournamentButton = () =>
  button(t("saveAsPage"), reporting(saveTournament), { icon: "save" });
