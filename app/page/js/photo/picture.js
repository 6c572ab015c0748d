// The photo, with every tile outlined and read.
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { SEATS, fullName, sideOf } from "../match/sides.js";
import { centreOf, digitPlaces, intoFrame, pointAt, widthOf } from "./geometry.js";
import { isPlayed, pipSum } from "./tile.js";

const ARROW = "M3 12h18M14 5l7 7-7 7";

// This phone's copies of the photos that the server could not store, keyed by the draft's photo.
export const unsavedPhotos = new Map();

function bounds(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

const sourceOf = (photo) => (photo.id ? `/api/photos/${photo.id}` : unsavedPhotos.get(photo));
const image = (photo) =>
  sourceOf(photo) && svg("image", { href: sourceOf(photo), width: photo.size[0], height: photo.size[1] });
// A little outside the tile, so that the line covers no pip.
const OUTLINE = [
  [-1.05, -0.55],
  [-1.05, 0.55],
  [1.05, 0.55],
  [1.05, -0.55],
];
const outline = (tile) =>
  svg("polygon", { points: OUTLINE.map(([along, across]) => pointAt(tile, along, across)).join(" ") });

// The tile as the photo shows it, turned to lie as its drawing does.
export function crop(hand, tile) {
  const source = tile.corners && hand.photos?.[tile.photo] && image(hand.photos[tile.photo]);
  return (
    source &&
    svg(
      "svg",
      { class: "crop", viewBox: "-1.2 -0.68 2.4 1.36", "aria-hidden": true },
      svg("g", { transform: `matrix(${intoFrame(tile)})` }, source),
    )
  );
}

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
    width * 1.6,
  );
  const [left, top] = [Math.max(box[0], 0), Math.max(box[1], 0)];
  const view = [
    left,
    top,
    Math.min(box[0] + box[2], photo.size[0]) - left,
    Math.min(box[1] + box[3], photo.size[1]) - top,
  ];
  const sideAt = (place) => (SEATS.includes(place) ? sideOf(match, place) : null);
  const far = width < view[2] / 20;
  const digitSize = far ? width * 0.9 : Math.min(width * 0.45, view[2] / 18);
  const digits = digitPlaces(
    tiles.sort((a, b) => Number(isPlayed(a)) - Number(isPlayed(b))),
    digitSize,
  );

  const marks = tiles.map((tile, index) =>
    svg(
      "g",
      {
        class: onTile && "editable",
        "data-side": sideAt(tile.place),
        onclick: onTile && (() => onTile(tile)),
      },
      outline(tile),
      digits[index].map(([x, y], half) => svg("text", { x, y, "font-size": digitSize }, tile.pips[half])),
    ),
  );
  /** @type {(kind: string, at: number[], r: number) => SVGElement} */
  const ring = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });
  const ends = [hand.links[0], hand.links.at(-1)].map((link, last) => {
    const tile = link && hand.tiles[link.tile];
    return (
      tiles.includes(tile) &&
      tile.place === "chain" &&
      ring("end", pointAt(tile, (last ^ link.turned) - 0.5, 0), width * 0.85)
    );
  });
  const marked = svg(
    "svg",
    { class: far ? "photo far" : "photo", viewBox: view.join(" "), role: "img", "aria-label": t("photo") },
    image(photo),
    marks,
    ends,
    ["doubt-edge", "doubt"].flatMap((kind) =>
      doubts.map((doubt) => ring(kind, doubt.tile ? centreOf(doubt.tile) : doubt.at, width * 1.4)),
    ),
  );
  return [marked, heldPips(match, tiles, [left + view[2] / 2, top + view[3] / 2])];
}

// Each player's pips go under the photo, where they cover nothing. An arrow points from its middle to the hand.
/** @param {Match} match */
function heldPips(match, tiles, middle) {
  const items = SEATS.flatMap((seat) => {
    const held = tiles.filter((tile) => tile.place === seat);
    if (!held.length) return [];
    const [x, y] = centreOf(...held);
    const angle = Math.atan2(y - middle[1], x - middle[0]);
    return h(
      "li",
      { "data-side": sideOf(match, seat), "--angle": `${angle}rad` },
      svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ARROW })),
      h("span", { class: "clipped" }, fullName(match, seat)),
      h("span", {}, pipSum(held)),
    );
  });
  return items.length > 0 && h("ul", { class: "choices held" }, items);
}
