// Tiles drawn where they lie. A tile is { pips, corners }: first the two corners at the outer end
// of its first half, then the other two, going round.
import { svg } from "../core/dom.js";
import { drawTile, tileLabel } from "../photo/tile.js";

const [LENGTH, WIDTH] = [72, 38]; // of `drawTile`
const MARGIN = 0.6; // in tile widths, as are the lengths below
const LEAST_SPAN = 9; // so that the first tile does not fill the screen
const SHORTEST_ROW = 6;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function rectangle([x, y], [dx, dy], length = 2) {
  const corner = (along, aside) => [x + dx * along - dy * aside, y + dy * along + dx * aside];
  return [corner(0, 0.5), corner(0, -0.5), corner(length, -0.5), corner(length, 0.5)];
}

// Rows run to and fro, joined by one tile, with doubles across the line.
function snake(chain, rowLength) {
  let [x, y, heading, inRow, reach] = [0, 0, 1, 0, 0.5];
  return chain.map((pips) => {
    const across = pips[0] === pips[1] && (inRow > 0 || y === 0);
    const next = x + heading * (across ? 1 : 2);
    let corners;
    if (next < 0 || next > rowLength) {
      corners = rectangle([x - heading / 2, y + reach], [0, 1]);
      [y, heading, inRow] = [y + reach + 2.5, -heading, 0];
    } else {
      corners = across ? rectangle([x + heading / 2, y - 1], [0, 1]) : rectangle([x, y], [heading, 0]);
      [x, inRow, reach] = [next, inRow + 1, across ? 1 : 0.5];
    }
    return { pips, corners };
  });
}

// The smallest box of that shape (width over height) around the tiles, as [left, top, width, height].
export function boxAround(tiles, aspect) {
  if (!tiles.length) return [0, 0, LEAST_SPAN * (aspect ?? 1), LEAST_SPAN];
  const widths = tiles.map(({ corners: [a, b] }) => distance(a, b)).sort((a, b) => a - b);
  const unit = widths[widths.length >> 1] || 1;
  const [xs, ys] = [0, 1].map((axis) => tiles.flatMap(({ corners }) => corners.map((at) => at[axis])));
  const span = (values) => Math.max(...values) - Math.min(...values) + 2 * MARGIN * unit;
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const width = Math.max(span(xs), LEAST_SPAN * unit, span(ys) * (aspect ?? 0));
  const height = aspect ? width / aspect : span(ys);
  return [middle(xs) - width / 2, middle(ys) - height / 2, width, height];
}

// A chain, from one end to the other, laid out so that its tiles are largest in a box of that shape.
export function tidyChain(chain, aspect = 4 / 3) {
  const layouts = chain.map((_, extra) => snake(chain, SHORTEST_ROW + 2 * extra));
  const widths = layouts.map((tiles) => boxAround(tiles, aspect)[2]);
  return layouts[widths.lastIndexOf(Math.min(...widths))] ?? [];
}

// The chain's tiles as they lay, or tidily if the place of any is unknown. Other fields are kept.
export function laidOut(tiles, aspect) {
  if (tiles.every((tile) => tile.corners)) return tiles;
  const chain = tiles.map((tile) => tile.pips);
  return tidyChain(chain, aspect).map((placed, index) => ({ ...tiles[index], ...placed }));
}

// The middle of a tile's first or second half.
export function halfCentre({ corners: [a, b, c, d] }, second) {
  const share = second ? 0.75 : 0.25;
  return [0, 1].map((axis) => ((a[axis] + b[axis]) * (1 - share) + (c[axis] + d[axis]) * share) / 2);
}

// One tile, as a <g class="tile"> whose own coordinates are 72 by 38.
export function tileAt({ pips, corners, unseen = false }, props = {}) {
  const [a, b, c, d] = corners;
  const along = [0, 1].map((axis) => (c[axis] + d[axis] - a[axis] - b[axis]) / 2);
  const aside = [0, 1].map((axis) => (a[axis] + d[axis] - b[axis] - c[axis]) / 2);
  const origin = [0, 1].map(
    (axis) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4 - (along[axis] + aside[axis]) / 2,
  );
  const matrix = [...along.map((step) => step / LENGTH), ...aside.map((step) => step / WIDTH), ...origin];
  return svg(
    "g",
    {
      ...props,
      class: `tile ${unseen ? "inferred" : ""} ${props.class ?? ""}`,
      transform: `matrix(${matrix.join(" ")})`,
    },
    [...drawTile(pips).children],
  );
}

/**
 * An SVG that scales to whatever size CSS gives it. A tile's `props` go on its <g>.
 * @param {{ pips: number[], corners: number[][], unseen?: boolean, props?: Props }[]} tiles
 * @param {{ aspect?: number, box?: number[], over?: any }} [options] `box` is from `boxAround`, to
 * hold the view still while tiles come. `over` is drawn on top, in the tiles' coordinates.
 */
export function felt(tiles, { aspect, box = boxAround(tiles, aspect), over } = {}) {
  const label = tiles.map((tile) => tileLabel(tile.pips, tile.unseen)).join(", ");
  return svg(
    "svg",
    { class: "felt", viewBox: box.join(" "), role: "img", "aria-label": label },
    tiles.map((tile) => tileAt(tile, tile.props)),
    over,
  );
}
