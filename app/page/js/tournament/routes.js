// The tournament's own pages. A family that only keeps score never sees them.
import { reporting } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";
import { bracketView } from "./bracket.js";
import { deskFlags } from "./flags.js";
import { newTournament, pairsScreen } from "./pairs.js";
import { auditScreen, isLiveSheet, papersScreen } from "./papers.js";
import { isIndividual, standingsNote, standingsTable } from "./parts.js";
import { planButton } from "./plan.js";
import { whereScreen } from "./for-players.js";
import { roundScreen } from "./round.js";
import { tiesList } from "./ties.js";

const DESK_SECTIONS = { round: "flag", pairs: "plus", standings: "plot", papers: "save" };
const PLAYERS_SECTIONS = { round: "flag", players: "plus", standings: "plot", papers: "save" };

export const deskSections = () => (isIndividual(table.tournament) ? PLAYERS_SECTIONS : DESK_SECTIONS);

const ownerOnly = () =>
  h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("theDesk")),
    table.lockedOut && warning(said(table.lockedOut)),
    h("p", {}, t("deskIsTheOwners")),
    h("a", { class: "button", href: "/where" }, t("whereDoISit")),
    h("a", { class: "button", href: "/room" }, t("projector")),
  );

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
    tiesList(tournament),
    planButton(tournament),
  );

export function tournamentRoute(section, detail) {
  const { tournament } = table;
  if (location.pathname === "/where") return { name: "where", draw: () => whereScreen(section) };
  if (location.pathname !== "/desk") return null;
  if (!table.isOrganiser) return { name: "owner-only", live: true, draw: ownerOnly };
  if (!tournament) return { name: "desk", draw: welcome };
  const screen = deskScreen(tournament, section, detail);
  const draw = async () => {
    const page = await screen.draw();
    page.prepend(deskFlags(screen.round));
    return page;
  };
  return { name: `desk/${section}/${detail}`, section: screen.section, live: screen.live, draw };
}

/** @param {Tournament} tournament */
function deskScreen(tournament, section, detail) {
  if (section === "papers")
    return { section, live: isLiveSheet(detail), draw: () => papersScreen(tournament, detail) };
  if (section === "audit") return { section: "papers", draw: auditScreen };
  if (["pairs", "players"].includes(section))
    return { section, live: true, draw: () => pairsScreen(tournament) };
  if (section === "standings") return { section, live: true, draw: () => standingsScreen(tournament) };
  const round = Math.min(Number(detail) || tournament.rounds, tournament.rounds);
  return { section: "round", live: true, round, draw: () => roundScreen(tournament, round) };
}
