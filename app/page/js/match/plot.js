import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { linesOf } from "./pad.js";
import { nameOf, sidesOf } from "./sides.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 200, 36, 12, 12, 24];

// Each side's score at the start, and after each hand.
/** @param {Match} match */
export function scoreSeries(match) {
  const afterHand = new Map(
    linesOf(match)
      .filter((line) => line.counted)
      .map((line) => [line.number, line.score]),
  );
  const scores = [...afterHand.values()];
  return sidesOf(match).map((side) => ({ side, points: [0, ...scores.map((score) => score[side])] }));
}

/** @param {Match} match */
export function plot(match) {
  const series = scoreSeries(match);
  const all = series.flatMap(({ points }) => points);
  const { target } = match.rules;
  const [low, high] = [Math.min(...all), Math.max(target, ...all)];
  const hands = Math.max(series[0].points.length - 1, 1);
  const x = (hand) => LEFT + ((WIDTH - LEFT - RIGHT) * hand) / hands;
  const y = (points) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - points)) / (high - low);
  const level = (points) => [
    svg("path", { class: points === target ? "goal" : "grid", d: `M${LEFT} ${y(points)}H${WIDTH - RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(points) + 4, "text-anchor": "end" }, points),
  ];
  const numbers = Array.from({ length: hands }, (_, index) => index + 1).filter(
    (hand) => hand % Math.ceil(hands / 12) === 0,
  );
  const trace = (side, points) => svg("polyline", { class: "trace", "data-side": side, points });
  return h(
    "figure",
    { class: "card" },
    svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("plot") },
      [0, Math.round(target / 2), target].map(level),
      numbers.map((hand) => svg("text", { x: x(hand), y: HEIGHT - 6, "text-anchor": "middle" }, hand)),
      series.map(({ side, points }) =>
        trace(side, points.map((score, hand) => `${x(hand)},${y(score)}`).join(" ")),
      ),
    ),
    h(
      "figcaption",
      { class: "row legend" },
      series.map(({ side }) =>
        h(
          "span",
          {},
          svg("svg", { viewBox: "0 0 30 10", "aria-hidden": true }, trace(side, "0,5 30,5")),
          nameOf(match, side),
        ),
      ),
    ),
  );
}
