import { get, post, reporting } from "../core/api.js";
import { advanced, button, h, icon } from "../core/dom.js";
import { dateText, t } from "../core/language.js";
import { acceptMatch, mayChange, table } from "../core/table.js";
import { board } from "../match/board.js";
import { openCard } from "../match/card.js";
import { pad } from "../match/pad.js";
import { plot } from "../match/plot.js";
import { shutoutOf } from "../match/presets.js";
import { nameOf, presetName, sidesOf, withMinus } from "../match/sides.js";
import { exportMatch, importButton } from "../replay/files.js";
import { openHand } from "../train/hand.js";
import { standings } from "../train/standing.js";
import { openLine } from "./line.js";

const PAGE = 20;

const matchesFrom = (skip) => get(`/api/matches?table=${table.table}&limit=${PAGE}&skip=${skip}`);

export async function historyScreen() {
  const first = await matchesFrom(0);
  const list = h("ul", { class: "stack" });
  const older = button(
    t("older"),
    reporting(async () => add(await matchesFrom(list.children.length))),
  );

  function add({ matches }) {
    list.append(...matches.map(pastMatch));
    older.hidden = matches.length < PAGE;
  }

  add(first);
  const ranking = h("a", { class: "button", href: "/night#/ranking" }, icon("plot"), t("clubNav").ranking);
  return h(
    "div",
    { class: "page stack" },
    h("div", { class: "row heading" }, h("h1", {}, t("history")), ranking),
    !first.matches.length && h("p", { class: "card soft" }, t("noHistory")),
    list,
    older,
    table.isOrganiser && advanced(importButton()),
  );
}

/** @param {Schemas["Summary"]} match */
function pastMatch(match) {
  const notes = [
    dateText(match.started_at),
    presetName(match.preset),
    (match.hand_count > 0 || !match.winner) && t("handCount", match.hand_count),
    match.lowest_wins && t("lowestWins"),
    t("tags")[shutoutOf(match)],
    !match.winner && t("unfinished"),
  ];
  const scores = sidesOf(match).map((side) => {
    const won = match.winners.includes(side);
    const name = h("span", { class: "clipped" }, nameOf(match, side));
    return [
      h(
        "span",
        { class: won ? "who won" : "who" },
        won && h("span", { role: "img", "aria-label": t("won") }, "✓ "),
        name,
      ),
      h("span", { class: won && "won" }, withMinus(match.score[side])),
    ];
  });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "card past", href: `#/history/${match.id}` },
      scores,
      h("span", { class: "soft" }, notes.filter(Boolean).join(" · ")),
    ),
  );
}

export async function pastMatchScreen(id) {
  const match = await get(`/api/matches/${encodeURIComponent(id)}`);
  const resume = reporting(async () => {
    if (match.id !== table.match?.id) acceptMatch(await post(`/api/matches/${match.id}/resume`));
    location.hash = "#/";
  });
  return h(
    "div",
    { class: "page stack" },
    h(
      "div",
      {},
      h("h1", {}, presetName(match.preset)),
      h(
        "p",
        { class: "soft" },
        dateText(match.started_at),
        match.rules.lowest_wins && ` · ${t("lowestWins")}`,
      ),
    ),
    match.rules.lowest_wins ? standings(match, match, { ranked: true }) : board(match),
    match.winner
      ? button(t("card"), () => openCard(match), { icon: "picture" })
      : mayChange(match) && button(t("resume"), resume, { look: "primary" }),
    match.hands.length > 0 && plot(match),
    (match.hands.length > 0 || match.extras.length > 0 || match.rules.lowest_wins) &&
      pad(match, { onOpen: (line) => openLine(match, line), onHand: (number) => openHand(match, number) }),
    advanced(exportMatch(match)),
  );
}
