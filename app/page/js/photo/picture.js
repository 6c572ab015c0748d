// The photo, with every tile outlined and read.
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { SEATS, inPairs, nameOf, sideOf } from "../match/sides.js";
import { pipSum } from "./tile.js";

// Photos that the table had no room to keep, by their place in the hand being reviewed.
export const unsavedPhotos = new Map();

const between = (a, b, share = 0.5) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
const widthOf = ({ corners: [a, b] }) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const centreOf = ({ corners }) => between(corners[0], corners[2]);
const halfOf = ({ corners: [a, b, c, d] }, half) => between(between(a, b), between(c, d), half ? 0.75 : 0.25);

function bounds(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

const sourceOf = (photo) => (photo.id ? `/api/photos/${photo.id}` : unsavedPhotos.get(photo));
const image = (photo) =>
  sourceOf(photo) && svg("image", { href: sourceOf(photo), width: photo.size[0], height: photo.size[1] });
const outline = (tile) => svg("polygon", { points: tile.corners.join(" ") });

export function closeUp(photo, tile) {
  const viewBox = bounds(tile.corners, widthOf(tile) * 0.4).join(" ");
  return svg(
    "svg",
    { class: "photo close-up", viewBox, role: "img", "aria-label": t("closeUp") },
    image(photo),
    svg("g", {}, outline(tile)),
  );
}

// `hand` has photos, tiles and links. `doubts` are ringed; `onTile` makes the tiles tappable.
/**
 * @param {Match} match
 * @param {object} hand
 * @param {{ doubts?: any[], onTile?: Function }} [options]
 */
export function pictures(match, hand, { doubts = [], onTile } = {}) {
  const drawn = hand.photos.map((photo, index) => [
    picture(
      match,
      hand,
      index,
      doubts.filter((doubt) => doubt.photo === index && doubt.at),
      onTile,
    ),
    sourceOf(photo) &&
      h("a", { class: "button quiet", href: sourceOf(photo), target: "_blank" }, t("barePhoto")),
  ]);
  return h("div", { class: "stack pictures" }, drawn);
}

/** @param {Match} match */
function picture(match, hand, index, doubts, onTile) {
  const photo = hand.photos[index];
  const tiles = hand.tiles.filter((tile) => tile.photo === index && tile.corners);
  if (!tiles.length)
    return svg(
      "svg",
      { class: "photo", viewBox: `0 0 ${photo.size.join(" ")}`, role: "img", "aria-label": t("photo") },
      image(photo),
    );
  const width = tiles.map(widthOf).sort((a, b) => a - b)[tiles.length >> 1];
  const box = bounds(
    [...tiles.flatMap((tile) => tile.corners), ...doubts.map((doubt) => doubt.at)],
    width * 2.6,
  );
  const [left, top] = [Math.max(box[0], 0), Math.max(box[1], 0)];
  const view = [
    left,
    top,
    Math.min(box[0] + box[2], photo.size[0]) - left,
    Math.min(box[1] + box[3], photo.size[1]) - top,
  ];
  const sideAt = (place) => (SEATS.includes(place) ? sideOf(match, place) : null);
  /** @type {(text: any, at: number[], size: number, anchor?: string) => SVGElement} */
  const label = (text, [x, y], size, anchor) =>
    svg("text", { x, y, "font-size": size, "--anchor": anchor ?? "middle" }, text);
  // On a close photo the numbers stay small and to one side, so that the pips can still be checked.
  const far = width < view[2] / 20;
  const digitSize = far ? width * 0.9 : Math.min(width * 0.45, view[2] / 18);
  const digitAt = (tile, half) =>
    far ? halfOf(tile, half) : between(tile.corners[0], tile.corners[3], half ? 0.75 : 0.25);

  const marks = tiles.map((tile) =>
    svg(
      "g",
      {
        class: onTile && "editable",
        "data-side": sideAt(tile.place),
        onclick: onTile && (() => onTile(tile)),
      },
      outline(tile),
      tile.pips.map((count, half) => label(count, digitAt(tile, half), digitSize)),
    ),
  );
  const captions = SEATS.map((seat) => {
    const held = tiles.filter((tile) => tile.place === seat);
    if (!held.length) return null;
    const size = view[2] / 26;
    const [x, y, across, down] = bounds(
      held.flatMap((tile) => tile.corners),
      size * 0.8,
    );
    const share = (x + across / 2 - left) / view[2];
    const [at, anchor] =
      share < 0.3
        ? [left + size / 2, "start"]
        : share > 0.7
          ? [left + view[2] - size / 2, "end"]
          : [x + across / 2, "middle"];
    const fitsBelow = y + down + size * 1.7 < top + view[3];
    const first = fitsBelow ? y + down : y - size * 1.15;
    const lines = [
      inPairs(match) && nameOf(match, seat),
      `${nameOf(match, sideAt(seat)).slice(0, 18)}: ${pipSum(held)}`,
    ];
    return svg(
      "g",
      { "data-side": sideAt(seat) },
      lines.filter(Boolean).map((line, row) => label(line, [at, first + row * size * 1.15], size, anchor)),
    );
  });
  /** @type {(kind: string, at: number[], r: number) => SVGElement} */
  const ring = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });
  const ends = [hand.links[0], hand.links.at(-1)].map((link, last) => {
    const tile = link && hand.tiles[link.tile];
    return (
      tiles.includes(tile) &&
      tile.place === "chain" &&
      ring("end", halfOf(tile, last ^ link.turned), width * 0.85)
    );
  });
  return svg(
    "svg",
    { class: far ? "photo far" : "photo", viewBox: view.join(" "), role: "img", "aria-label": t("photo") },
    image(photo),
    marks,
    ends,
    captions,
    ["doubt-edge", "doubt"].flatMap((kind) =>
      doubts.map((doubt) => ring(kind, doubt.tile ? centreOf(doubt.tile) : doubt.at, width * 1.4)),
    ),
  );
}
