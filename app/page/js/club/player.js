// One player's page.
import { get } from "../core/api.js";
import { h, svg } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { figures, periodChooser, periodQuery, playerLink } from "./ranking.js";

const START = 1000;
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 180, 40, 12, 12, 24];
const MOST_ROWS = 12;

/** @param {Schemas["RatingThen"][]} history */
function ratingPlot(history) {
  const ratings = [START, ...history.map((one) => one.rating)];
  const [low, high] = [
    Math.floor(Math.min(...ratings) / 20) * 20,
    Math.ceil((Math.max(...ratings) + 1) / 20) * 20,
  ];
  const x = (index) => LEFT + ((WIDTH - LEFT - RIGHT) * index) / history.length;
  const y = (rating) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - rating)) / (high - low);
  const level = (rating) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(rating)}H${WIDTH - RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
  ];
  const day = ({ date }, at, anchor) =>
    svg("text", { x: at, y: HEIGHT - 4, "text-anchor": anchor }, new Date(date).toLocaleDateString(language));
  const points = ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ");
  return h(
    "figure",
    { class: "card" },
    svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("ratingPlot") },
      [low, (low + high) / 2, high].map(level),
      day(history[0], LEFT, "start"),
      day(history.at(-1), WIDTH - RIGHT, "end"),
      svg("polyline", { class: "trace", "data-side": "us", points }),
    ),
  );
}

export async function playerScreen(id, asked) {
  const page = await get(`/api/ratings/${encodeURIComponent(id)}?${periodQuery(asked)}`);
  const { player, standing, period } = page;
  const fact = ([key, label]) => h("li", { class: "card" }, h("b", {}, { ...page, ...standing }[key]), label);
  const met = (title, rows) =>
    rows.length > 0 &&
    figures(
      [title, ...t("rankingColumns").slice(2)],
      rows.slice(0, MOST_ROWS).map((one) => [playerLink(one, period), one.won, one.played]),
    );
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, player.name),
    periodChooser(page, (other) => `#/player/${player.id}/${other}`),
    standing
      ? [
          h("ul", { class: "choices facts" }, Object.entries(t("playerFacts")).map(fact)),
          ratingPlot(page.history),
          met(t("partners"), page.partners),
          met(t("rivals"), page.rivals),
        ]
      : h("p", { class: "card soft" }, t("noRanking")),
  );
}
