// The camera's picture, with the table's area, who sits where, and where the advice points.
import { h, svg } from "../core/dom.js";
import { SEATS, fullName, seatAfter, sideOf } from "../match/sides.js";
import { t } from "../text/language.js";

const NO_MATCH = { names: {}, score: { us: 0, them: 0 } };
const EDGES = ["bottom", "right", "top", "left"];

export const seatName = (match, seat) => fullName(match ?? NO_MATCH, seat);

export function aimMarks(match, { area, bottom, sight, demo }) {
  const [width, height] = sight.size;
  const [left, top, right, low] = area.map((share, index) => share * sight.size[index % 2]);
  const rings = sight.advice
    .filter((advice) => advice.at)
    .map(({ at }) => svg("circle", { cx: left + at[0], cy: top + at[1], r: height / 12 }));
  const outside = `M0 0H${width}V${height}H0zM${left} ${top}V${low}H${right}V${top}z`;
  const seats = SEATS.map((_, steps) => {
    const seat = seatAfter(demo ? "south" : bottom, steps);
    const props = { class: `seat clipped ${EDGES[steps]}`, "data-side": sideOf(match ?? NO_MATCH, seat) };
    return h("span", props, seatName(match, seat));
  });
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("tableArea") },
      svg("path", { class: "outside", d: outside }),
      svg("rect", { x: left, y: top, width: right - left, height: low - top }),
      rings,
    ),
    seats,
  ];
}

// `onMove` gets the area while a slider moves, and `onDone` when it is let go.
export function areaSliders(area, onMove, onDone) {
  const sliders = ["left", "top", "right", "bottom"].map((edge, index) => {
    const value = Math.round(100 * (index < 2 ? area[index] : 1 - area[index]));
    const moved = ({ target }) => {
      area[index] = index < 2 ? target.value / 100 : 1 - target.value / 100;
      onMove(area);
    };
    const slider = h("input", {
      type: "range",
      min: 0,
      max: 40,
      value,
      oninput: moved,
      onchange: () => onDone(area),
    });
    return h("label", { class: "field" }, t("edges")[edge], slider);
  });
  return h("div", { class: "choices" }, sliders);
}
