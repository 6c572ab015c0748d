// A club's own pages. A family that only keeps score never loads them.
import { table } from "../core/table.js";
import { playerScreen } from "./player.js";
import { queueScreen } from "./queue.js";
import { rankingScreen } from "./ranking.js";
import { rosterScreen } from "./roster.js";
import { shareScreen } from "./share.js";

export function clubSections() {
  if (table.isOrganiser) return { queue: "more", ranking: "plot", players: "edit", share: "load" };
  return table.mayCheckIn || table.keys.length ? { queue: "more", ranking: "plot", share: "load" } : {};
}

export function clubRoute(section, detail, period) {
  const name = location.hash;
  const draw = {
    ranking: () => rankingScreen(detail),
    player: () => playerScreen(detail, period),
    players: rosterScreen,
    share: shareScreen,
  };
  const under = section === "player" ? "ranking" : section;
  if (Object.hasOwn(draw, section) && under in clubSections())
    return { name, section: under, draw: draw[section] };
  return { name: "night", section: "queue", live: true, draw: () => queueScreen(section === "old-link") };
}
