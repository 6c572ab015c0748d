// Tiles to look at while there is no play.
import { h, svg } from "../core/dom.js";
import { felt, tidyChain } from "../replay/felt.js";

const CHAIN = ["35", "56", "66", "61", "14"].map((tile) => Array.from(tile, Number));
// Each tile's x and y in tile widths, and its turn in degrees.
const SHUFFLED = [
  [1.3, 2.2, -28],
  [3.4, 0.9, 12],
  [3.6, 2.9, 38],
  [5.6, 1.9, 78],
  [7.5, 0.9, -16],
  [7.4, 3.1, -8],
  [9.7, 2.1, 54],
];

const emblem = (picture) => h("div", { class: "emblem", "aria-hidden": true }, picture);

export const shortChain = () => emblem(felt(tidyChain(CHAIN, 6)));

// Face down, so that nobody takes them for the table's own chain.
export function faceDown() {
  const shape = { class: "back", x: -1, y: -0.5, width: 2, height: 1, rx: 0.15 };
  const back = ([x, y, turn]) => svg("rect", { ...shape, transform: `translate(${x} ${y}) rotate(${turn})` });
  return emblem(svg("svg", { viewBox: "-1 0 13 4.2" }, SHUFFLED.map(back)));
}
