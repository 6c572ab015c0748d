import { lineChart, trace } from "../core/chart.js";
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { linesOf } from "./pad.js";
import { nameOf, sidesOf } from "./sides.js";

const FRAME = { height: 200, left: 36, foot: 6 };
const MOST_TICKS = 12;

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
  const { target } = match.rules;
  const hands = Math.max(series[0].points.length - 1, 1);
  const ticks = Array.from({ length: hands }, (_, index) => index + 1)
    .filter((hand) => hand % Math.ceil(hands / MOST_TICKS) === 0)
    .map((hand) => ({ step: hand, text: hand, anchor: "middle" }));
  const key = ({ side }) =>
    h(
      "span",
      {},
      svg("svg", { viewBox: "0 0 30 10", "aria-hidden": true }, trace(side, "0,5 30,5")),
      nameOf(match, side),
    );
  const top = target || Math.max(10 * Math.ceil(Math.max(...Object.values(match.score)) / 10), 10);
  const levels = [0, Math.round(top / 2), top];
  return lineChart(
    { label: t("plot"), frame: FRAME, series, levels, goal: target || undefined, ticks },
    h("figcaption", { class: "row legend" }, series.map(key)),
  );
}
