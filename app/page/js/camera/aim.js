// The camera's picture, with the table's area, who sits where, and where the advice points.
import { here } from "../core/api.js";
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { SEATS, fullName, seatAfter, seatsAt, sideOf } from "../match/sides.js";

const NO_MATCH = { names: {}, score: { us: 0, them: 0 } };
const inside = (share) => Math.min(Math.max(share, 0.02), 0.98);
const EDGES = ["bottom", "right", "top", "left"];

/** @param {Match} match */
export const seatName = (match, seat) => fullName(match ?? NO_MATCH, seat);

// Who sits in each chair. Of two or three players only south is known, until the camera has seen them play.
/** @param {Match} match */
export function sitters(match, play) {
  const seats = seatsAt(match ?? NO_MATCH).slice(0, SEATS.length);
  if (seats.length === SEATS.length) return SEATS;
  const chairs = play?.chairs ?? { south: "south" };
  return SEATS.map((chair) => seats.find((seat) => chairs[seat] === chair));
}

// The four seats' places until the camera has found the table: south's point, turned about the middle.
function aroundTheTable(south, [middleX, middleY], [width, height]) {
  let [x, y] = [south[0] * width - middleX, south[1] * height - middleY];
  return SEATS.map(() => {
    const place = [(middleX + x) / width, (middleY + y) / height];
    [x, y] = [y, -x];
    return place;
  });
}

// Puts the camera's latest picture in `holder`, under the marks. If it cannot be loaded the last one
// stays, as the browser would show a broken image.
export async function loadPicture(holder) {
  const image = h("img", { alt: t("cameraPicture"), src: here(`/api/camera/picture?at=${Date.now()}`) });
  try {
    await image.decode();
  } catch {
    return;
  }
  holder.querySelector("img")?.remove();
  holder.prepend(image);
}

export function tappedPoint({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const share = (value) => Math.min(Math.max(Math.round(1000 * value) / 1000, 0), 1);
  return [share((clientX - left) / width), share((clientY - top) / height)];
}

/** @param {Match} match */
export function aimMarks(match, { area, bottom, south, chairs, sight, demo, play }) {
  const [width, height] = sight.size;
  const [left, top, right, low] = area.map((share, index) => share * sight.size[index % 2]);
  const rings = sight.advice
    .filter((advice) => advice.at)
    .map(({ at }) => svg("circle", { cx: left + at[0], cy: top + at[1], r: height / 12 }));
  const outside = `M0 0H${width}V${height}H0zM${left} ${top}V${low}H${right}V${top}z`;
  const tapped =
    south && !demo && (chairs ?? aroundTheTable(south, [(left + right) / 2, (top + low) / 2], sight.size));
  const seats = SEATS.map((_, steps) => {
    const chair = seatAfter(demo || tapped ? "south" : bottom, steps);
    const seat = sitters(match, play)[SEATS.indexOf(chair)];
    if (!seat) return null;
    const place = tapped
      ? { class: "seat clipped placed", "--x": inside(tapped[steps][0]), "--y": inside(tapped[steps][1]) }
      : { class: `seat clipped ${EDGES[steps]}` };
    return h("span", { ...place, "data-side": sideOf(match ?? NO_MATCH, seat) }, seatName(match, seat));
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
