// A period's ranking as one page to take home, with the pages of its first players.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { figures } from "../core/figures.js";
import { dateText, t } from "../core/language.js";
import { fileName, savePage } from "../core/saving.js";
import { playerFigures } from "./player.js";
import { periodName, periodQuery, placeOf } from "./ranking.js";

const MOST_PLAYERS_PAGES = 30;

export async function saveSeason(period) {
  const ranking = await get(`/api/ratings?${periodQuery(period)}`);
  const named = (one) => (placeOf(one) ? `${placeOf(one)}. ${one.name}` : one.name);
  const row = (one) => [named(one), h("b", {}, one.rating), one.won, one.played];
  const pages = [];
  for (const one of ranking.players.slice(0, MOST_PLAYERS_PAGES)) {
    const page = await get(`/api/ratings/${one.id}?${periodQuery(period)}`);
    const body = h(
      "div",
      { class: "stack" },
      playerFigures(page, (other) => other.name),
    );
    pages.push(h("details", {}, h("summary", {}, named(one)), body));
  }
  const name = periodName(ranking.periods.find((one) => one.id === ranking.period));
  savePage(
    fileName(name),
    name,
    h("p", { class: "soft" }, t("savedOn", dateText(Date.now()))),
    figures(t("rankingColumns"), ranking.players.map(row)),
    !ranking.players.every(placeOf) &&
      h("p", { class: "soft" }, t("matchesForAPlace", ranking.matches_for_a_place)),
    h("p", { class: "soft" }, t("ratingHint")),
    h("div", {}, pages),
  );
}
