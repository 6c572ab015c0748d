// The tournament's own pages. A family that only keeps score never sees them.
import { reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { bracketView } from "./bracket.js";
import { newTournament, pairsScreen } from "./pairs.js";
import { auditScreen, papersScreen } from "./papers.js";
import { isIndividual, standingsNote, standingsTable } from "./parts.js";
import { planButton } from "./plan.js";
import { projectorScreen, whereScreen } from "./for-players.js";
import { roundScreen } from "./round.js";

const DESK_SECTIONS = { round: "flag", pairs: "plus", standings: "plot", papers: "save" };
const PLAYERS_SECTIONS = { round: "flag", players: "plus", standings: "plot", papers: "save" };

export const deskSections = () => (isIndividual(table.tournament) ? PLAYERS_SECTIONS : DESK_SECTIONS);

const welcome = () =>
  h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("tournament")),
    h("p", {}, t("tournamentHint")),
    button(t("newTournament"), reporting(newTournament), { look: "primary" }),
  );

/** @param {Tournament} tournament */
const standingsScreen = (tournament) =>
  h(
    "div",
    { class: `page stack ${tournament.bracket ? "wide" : ""}` },
    h("h1", {}, t("deskNav").standings),
    tournament.bracket && bracketView(tournament),
    h("div", { class: "card" }, standingsTable(tournament)),
    standingsNote(tournament),
    planButton(tournament),
  );

export function tournamentRoute(section, detail) {
  const { tournament } = table;
  if (location.pathname === "/room")
    return { name: "projector", live: true, draw: () => projectorScreen(tournament) };
  if (location.pathname === "/where")
    return { name: "where", draw: () => whereScreen(section === "old-code") };
  if (location.pathname !== "/desk" || !table.hasKey) return null;
  const name = `desk/${section}/${detail}`;
  if (!tournament) return { name: "desk", draw: welcome };
  if (section === "papers") return { name, section, draw: () => papersScreen(tournament, detail) };
  if (section === "audit") return { name, section: "papers", draw: auditScreen };
  if (["pairs", "players"].includes(section))
    return { name, section, live: true, draw: () => pairsScreen(tournament) };
  if (section === "standings") return { name, section, live: true, draw: () => standingsScreen(tournament) };
  return { name, section: "round", live: true, draw: () => roundScreen(tournament, Number(detail)) };
}
