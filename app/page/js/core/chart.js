// A line chart on a card, of values at steps 0, 1, 2 and so on.
import { h, svg } from "./dom.js";

const [WIDTH, RIGHT, TOP, BOTTOM] = [340, 12, 12, 24];

export const trace = (side, points) => svg("polyline", { class: "trace", "data-side": side, points });

/**
 * @param {object} chart
 * @param {string} chart.label
 * @param {{ height: number, left: number, foot: number }} chart.frame `left` is the margin for the
 *   levels' numbers, and `foot` is the one below the ticks' text
 * @param {{ side: string, points: number[] }[]} chart.series
 * @param {number[]} chart.levels the values that get a line across and a number
 * @param {number} [chart.goal] the level whose line is stronger
 * @param {{ step: number, text: string | number, anchor: string }[]} chart.ticks
 * @param {Element} [caption]
 */
export function lineChart({ label, frame: { height, left, foot }, series, levels, goal, ticks }, caption) {
  const values = [...levels, ...series.flatMap(({ points }) => points)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const steps = Math.max(series[0].points.length - 1, 1);
  const x = (step) => left + ((WIDTH - left - RIGHT) * step) / steps;
  const y = (value) => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);
  const level = (value) => [
    svg("path", { class: value === goal ? "goal" : "grid", d: `M${left} ${y(value)}H${WIDTH - RIGHT}` }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, value),
  ];
  const tick = ({ step, text, anchor }) =>
    svg("text", { x: x(step), y: height - foot, "text-anchor": anchor }, text);
  const line = ({ side, points }) =>
    trace(side, points.map((value, step) => `${x(step)},${y(value)}`).join(" "));
  return h(
    "figure",
    { class: "card" },
    svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
      levels.map(level),
      ticks.map(tick),
      series.map(line),
    ),
    caption,
  );
}
