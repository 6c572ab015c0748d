// Places on and around a tile in a photo. Its first half lies at the edge from corner 0 to corner 1.

const mean = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const widthOf = ({ corners: [a, b] }) => distance(a, b);
export const centreOf = (...tiles) => mean(tiles.flatMap((tile) => tile.corners));

// From the tile's own frame to the photo: `along` runs from -1 to 1, and `across` from -0.5 to 0.5.
function frameOf(tile) {
  const [a, b, c, d] = tile.corners;
  const along = [0, 1].map((axis) => (c[axis] + d[axis] - a[axis] - b[axis]) / 4);
  const across = [0, 1].map((axis) => (b[axis] + c[axis] - a[axis] - d[axis]) / 2);
  return [...along, ...across, ...centreOf(tile)];
}

export function pointAt(tile, along, across) {
  const [a, b, c, d, x, y] = frameOf(tile);
  return [x + a * along + c * across, y + b * along + d * across];
}

// From the photo to the tile's own frame, as the six numbers of an SVG matrix.
export function intoFrame(tile) {
  const [a, b, c, d, x, y] = frameOf(tile);
  return [d, -b, -c, a, c * y - d * x, b * x - a * y].map((value) => value / (a * d - b * c));
}

// Whether a circle of `radius` photo pixels around the point reaches the tile.
function reaches([x, y], radius, tile) {
  const [a, b, c, d, e, f] = intoFrame(tile);
  const beyondEnd = (Math.abs(a * x + c * y + e) - 1) / Math.hypot(a, c);
  const beyondSide = (Math.abs(b * x + d * y + f) - 0.5) / Math.hypot(b, d);
  return Math.hypot(Math.max(beyondEnd, 0), Math.max(beyondSide, 0)) < radius;
}

// For each tile, where its two digits go: beside their halves, on no tile and no other digit.
// A tile that is hemmed in gets none. Those that come first get the first choice.
export function digitPlaces(tiles, size) {
  const taken = [];
  const isFree = (point) =>
    !tiles.some((tile) => reaches(point, size * 0.45, tile)) &&
    taken.every((other) => distance(point, other) >= size);

  return tiles.map((tile) => {
    const [a, b, c, d] = frameOf(tile);
    const area = Math.abs(a * d - b * c);
    const toEnd = 1 + (0.6 * size * Math.hypot(c, d)) / area;
    const toSide = 0.5 + (0.6 * size * Math.hypot(a, b)) / area;
    const spots = (half) => [
      pointAt(tile, half * toEnd, 0),
      pointAt(tile, half / 2, toSide),
      pointAt(tile, half / 2, -toSide),
    ];
    const [first, second] = [spots(-1), spots(1)];
    const alike = first.map((point, index) => [point, second[index]]);
    const mixed = [first.find(isFree), second.find(isFree)];
    const chosen = [...alike, mixed].find((pair) => pair.every((point) => point && isFree(point))) ?? [];
    taken.push(...chosen);
    return chosen;
  });
}
