// The chain as it lies, as large as its place allows, with its ends and its latest tile marked.
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { drawTile, tileLabel } from "../photo/tile.js";
import { boxAround, halfCentre, laidOut, tileAt } from "../replay/felt.js";
import { age, begun } from "./timing.js";

const USUAL_ASPECT = 1.2;
let view = { id: null, box: null, from: "none" };

/** @param {Schemas["HandInPlay"]} play */
export const latestTile = (play) => play.tiles.reduce((a, b) => (b.order > a.order ? b : a));

/** @param {Schemas["HandInPlay"]} play */
export const sinceTheMove = (play) => age("move", `${play.id} ${[...latestTile(play).pips].sort()}`);

function aspectOfItsPlace() {
  const { width, height } = document.querySelector(".tv .middle")?.getBoundingClientRect() ?? {};
  return width && height ? Number((width / height).toFixed(2)) : USUAL_ASPECT;
}

// The transform that shows the new box as the old one was, from which the view glides.
function glide(id, box) {
  if (String(box) !== String(view.box)) {
    const [left, top, width] = id === view.id ? view.box : box;
    const scale = box[2] / width;
    const from = `translate(${box[0] - left * scale}px, ${box[1] - top * scale}px) scale(${scale})`;
    view = { id, box, from };
  }
  return { "--from": view.from, ...begun(age("view", view)) };
}

// The mark on an open end: on the outer half, or on the middle of a double, where the next tile goes.
function endMark(tile, second) {
  const isDouble = tile.pips[0] === tile.pips[1];
  const [one, other] = [halfCentre(tile, second), halfCentre(tile, isDouble ? !second : second)];
  const [cx, cy] = [0, 1].map((axis) => (one[axis] + other[axis]) / 2);
  return svg("circle", { class: "end", cx, cy, r: isDouble ? 1.25 : 0.85 });
}

const outline = ({ corners }) => corners.join(" ");

/** @param {Schemas["HandInPlay"]} play */
export function lyingChain(play) {
  const aspect = aspectOfItsPlace();
  const tiles = laidOut(play.tiles, aspect);
  const box = boxAround(tiles, aspect);
  const latest = tiles[play.tiles.indexOf(latestTile(play))];
  const label = tiles.map((tile) => tileLabel(tile.pips, tile.unseen)).join(", ");
  return svg(
    "svg",
    { class: "lying", viewBox: box.join(" "), role: "img", "aria-label": label },
    svg(
      "g",
      { class: "view", ...glide(play.id, box) },
      endMark(tiles[0], false),
      endMark(tiles[tiles.length - 1], true),
      svg(
        "g",
        { class: "shadows" },
        tiles.map((tile) => svg("polygon", { points: outline(tile) })),
      ),
      tiles.map((tile) => tile !== latest && tileAt(tile)),
      svg("g", { class: "just-played", ...begun(sinceTheMove(play)) }, tileAt(latest)),
    ),
  );
}

function half(pips) {
  const dots = [...drawTile([pips, 0]).querySelectorAll("circle")];
  const face = svg("rect", { x: 0.5, y: 1, width: 36, height: 36, rx: 6 });
  return svg("svg", { class: "tile", viewBox: "0 0 37 38", "aria-hidden": true }, face, dots);
}

/** @param {Schemas["HandInPlay"]} play */
export function ends({ tiles }) {
  const numbers = [tiles[0].pips[0], tiles[tiles.length - 1].pips[1]];
  return h(
    "div",
    { class: "ends", role: "img", "aria-label": t("ends", ...numbers) },
    h("span", {}, t("theEnds")),
    numbers.map(half),
  );
}
