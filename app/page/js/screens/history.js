import { get, post, reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { dateText, t } from "../core/language.js";
import { acceptMatch, table } from "../core/table.js";
import { board, rowName } from "../match/board.js";
import { openCard } from "../match/card.js";
import { pad } from "../match/pad.js";
import { plot } from "../match/plot.js";
import { nameOf, presetName, sidesOf } from "../match/sides.js";
import { openLine } from "./line.js";

const PAGE = 20;
const ROWS_SHOWN = 8;

export async function historyScreen() {
  const [first, stats] = await Promise.all([get(`/api/matches?limit=${PAGE}`), get("/api/stats")]);
  const list = h("ul", { class: "stack" });
  const older = button(
    t("older"),
    reporting(async () => add(await get(`/api/matches?limit=${PAGE}&skip=${list.children.length}`))),
  );

  function add({ matches }) {
    list.append(...matches.map(pastMatch));
    older.hidden = matches.length < PAGE;
  }

  add(first);
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("history")),
    !first.matches.length && h("p", { class: "card soft" }, t("noHistory")),
    wins(t("pair"), stats.pairs),
    wins(t("player"), stats.players),
    first.matches.length > 0 && h("h2", {}, t("matches")),
    list,
    older,
  );
}

function wins(heading, rows) {
  if (!rows.length) return null;
  const row = (one, index) =>
    h(
      "tr",
      { hidden: index >= ROWS_SHOWN },
      h("th", { scope: "row" }, rowName(one)),
      [one.won, one.played, one.shutouts].map((count) => h("td", {}, count)),
    );
  const body = h("tbody", {}, rows.map(row));
  const showAll = ({ currentTarget }) => {
    for (const one of body.rows) one.hidden = false;
    currentTarget.remove();
  };
  const head = h(
    "tr",
    {},
    [heading, ...t("winsColumns")].map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "div",
    { class: "card" },
    h("table", { class: "figures" }, h("thead", {}, head), body),
    rows.length > ROWS_SHOWN && button(t("showAll"), showAll, { look: "quiet" }),
  );
}

/** @param {Schemas["Summary"]} match */
function pastMatch(match) {
  const notes = [
    dateText(match.started_at),
    presetName(match.preset),
    t("handCount", match.hand_count),
    match.shutout && t("tags").pollona,
    !match.winner && t("unfinished"),
  ];
  const scores = sidesOf(match).map((side) => {
    const props = { class: side === match.winner ? "clipped won" : "clipped" };
    return [
      h("span", props, nameOf(match, side), side === match.winner && ` · ${t("won")}`),
      h("span", props, match.score[side]),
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
      h("p", { class: "soft" }, dateText(match.started_at)),
    ),
    board(match),
    match.winner
      ? button(t("card"), () => openCard(match), { icon: "picture" })
      : button(t("resume"), resume, { look: "primary" }),
    match.hands.length > 0 && [plot(match), pad(match, { onOpen: (line) => openLine(match, line) })],
  );
}
