// A club's own pages. A family that only keeps score never loads them.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { winsTable } from "../match/wins.js";
import { tableCodesScreen } from "./codes.js";
import { pastResultsScreen } from "./past-results.js";
import { playerScreen } from "./player.js";
import { queueScreen } from "./queue.js";
import { rankingScreen } from "./ranking.js";
import { rosterScreen } from "./roster.js";
import { shareScreen } from "./share.js";

export function clubSections() {
  if (table.isOrganiser) return { queue: "more", ranking: "plot", players: "edit", share: "load" };
  return table.mayCheckIn || table.keys.length ? { queue: "more", ranking: "plot", share: "load" } : {};
}

// The ranking knows only players. A family that names none still has its wins by pair.
async function withWinsByPair(period) {
  const mayRead = table.isOrganiser || table.keys.length > 0;
  const [ranking, stats] = await Promise.all([rankingScreen(period), mayRead && get("/api/stats")]);
  const pairs = stats && winsTable(t("pair"), stats.pairs);
  return [ranking, pairs && h("section", { class: "page stack" }, h("h2", {}, t("winsByPair")), pairs)];
}

export function clubRoute(section, detail, period) {
  const name = location.hash;
  const draw = {
    ranking: () => withWinsByPair(detail),
    player: () => playerScreen(detail, period),
    players: rosterScreen,
    share: shareScreen,
  };
  if (section === "past" && table.isOrganiser) return { name, section: "ranking", draw: pastResultsScreen };
  if (section === "codes" && table.isOrganiser) return { name, section: "queue", draw: tableCodesScreen };
  const under = section === "player" ? "ranking" : section;
  if (Object.hasOwn(draw, section) && under in clubSections())
    return { name, section: under, draw: draw[section] };
  return { name: "night", section: "queue", live: true, draw: () => queueScreen(section === "old-link") };
}
