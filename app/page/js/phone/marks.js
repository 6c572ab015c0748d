// What is drawn over the preview: the table's outline, the part that is sent, the advice and the seats.
import { seatName, sitters } from "../camera/aim.js";
import { h, svg } from "../core/dom.js";
import { table } from "../core/table.js";
import { sideOf } from "../match/sides.js";

// The edge where a seat's name goes, so as to hide no tile, for each eighth of a turn clockwise from
// the right.
const PLACES = ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];
const NO_MATCH = { names: {}, score: { us: 0, them: 0 } };

// The left, top, right and bottom of the table, as far as they are known.
export function tableBox({ outline, cut, area }) {
  if (!outline.length) return cut?.area ?? area;
  const [xs, ys] = [0, 1].map((axis) => outline.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

// The seats go round the table as if it were square, which undoes the slant of the view.
function chairs(south, [left, top, right, bottom]) {
  const [across, down] = [right - left, bottom - top];
  let [x, y] = [(south[0] - left) / across - 0.5, (south[1] - top) / down - 0.5];
  const eighth = Math.round((4 * Math.atan2(y, x)) / Math.PI);
  return sitters(table.match, table.camera?.play).flatMap((seat, steps) => {
    const at = [left + (x + 0.5) * across, top + (y + 0.5) * down];
    [x, y] = [y, -x];
    return seat ? [{ seat, at, place: PLACES[(eighth - 2 * steps + 16) % 8] }] : [];
  });
}

function label({ seat, place }) {
  const look = `seat clipped ${place.includes(" ") ? `corner ${place.replace(" ", "-")}` : place}`;
  const side = sideOf(table.match ?? NO_MATCH, seat);
  return h("span", { class: look, "data-side": side }, seatName(table.match, seat));
}

/** @param {Schemas["SightView"]} sight */
export function marksOf(sight, south, size) {
  const [width, height] = size;
  const pixel = (shares) => shares.map((share, n) => share * size[n % 2]);
  const circle = (at, r, look) => svg("circle", { cx: pixel(at)[0], cy: pixel(at)[1], r, class: look });
  const sent = sight.cut?.area ?? sight.area;
  const [left, top, right, bottom] = pixel(sent);
  const seated = south ? chairs(south, tableBox(sight)) : [];
  const lead = ({ at, place }) => {
    const share = (low, high) => (place.includes(low) ? 0.05 : place.includes(high) ? 0.95 : 0.5);
    const from = pixel([share("left", "right"), share("top", "bottom")]);
    return [svg("path", { class: "lead", d: `M${from}L${pixel(at)}` }), circle(at, height / 45, "chair")];
  };
  const drawing = svg(
    "svg",
    { class: "outline", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", {
      class: "outside",
      d: `M0 0H${width}V${height}H0zM${left} ${top}V${bottom}H${right}V${top}z`,
    }),
    svg("polygon", { points: sight.outline.map(pixel).join(" ") }),
    sight.advice.map(({ at }) => at && circle(at, height / 12)),
    seated.map(lead),
  );
  return [drawing, seated.map(label)];
}
