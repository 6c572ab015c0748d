// One player's page.
import { get } from "../core/api.js";
import { lineChart } from "../core/chart.js";
import { h } from "../core/dom.js";
import { figures } from "../core/figures.js";
import { language, t } from "../core/language.js";
import { playersMoves } from "./moves.js";
import { periodChooser, periodQuery, placeOf, playerLink } from "./ranking.js";

const START = 1000;
const FRAME = { height: 180, left: 40, foot: 4 };
const MOST_ROWS = 12;

/** @param {Schemas["RatingThen"][]} history */
function ratingPlot(history) {
  const ratings = [START, ...history.map((one) => one.rating)];
  const [low, high] = [
    Math.floor(Math.min(...ratings) / 20) * 20,
    Math.ceil((Math.max(...ratings) + 1) / 20) * 20,
  ];
  const day = ({ date }) => new Date(date).toLocaleDateString(language);
  return lineChart({
    label: t("ratingPlot"),
    frame: FRAME,
    series: [{ side: "us", points: ratings }],
    levels: [low, (low + high) / 2, high],
    ticks: [
      { step: 0, text: day(history[0]), anchor: "start" },
      { step: history.length, text: day(history.at(-1)), anchor: "end" },
    ],
  });
}

/**
 * @param {Schemas["PlayerPage"]} page
 * @param {Function} named gives what stands for another player
 * @param {any} [moves] goes after the ratings
 */
export function playerFigures(page, named, moves) {
  const facts = { ...page, ...page.standing, rank: placeOf(page.standing) ?? "–" };
  const fact = ([key, label]) => h("li", { class: "card" }, h("b", {}, facts[key]), label);
  const met = (title, rows) =>
    rows.length > 0 &&
    figures(
      [title, ...t("rankingColumns").slice(2)],
      rows.slice(0, MOST_ROWS).map((one) => [named(one), one.won, one.played]),
    );
  return [
    h("ul", { class: "choices facts" }, Object.entries(t("playerFacts")).map(fact)),
    ratingPlot(page.history),
    moves,
    met(t("partners"), page.partners),
    met(t("rivals"), page.rivals),
  ];
}

export async function playerScreen(id, asked) {
  const page = await get(`/api/ratings/${encodeURIComponent(id)}?${periodQuery(asked)}`);
  const { player, standing, period } = page;
  const moves = standing && playersMoves(`/api/ratings/${player.id}/moves?${periodQuery(period)}`);
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, player.name),
    periodChooser(page, (other) => `#/player/${player.id}/${other}`),
    standing
      ? [playerFigures(page, (one) => playerLink(one, period), moves.figures), moves.matches]
      : h("p", { class: "card soft" }, t("noRanking")),
  );
}
