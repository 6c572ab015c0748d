import { svg } from "../core/dom.js";
import { t } from "../core/language.js";

// Each digit is a place on a three by three grid, counted from the top left.
const SPOTS = ["", "4", "26", "246", "0268", "02468", "012678", "0124678", "01235678", "012345678"];

// Ten to twelve pips lie in three rows of four, less those of the middle row at these places.
const LEFT_OUT = { 10: [5, 6], 11: [6], 12: [] };

function spotsOf(count) {
  if (!LEFT_OUT[count])
    return Array.from(SPOTS[count] ?? "", Number).map((n) => [9.5 + 9 * (n % 3), Math.floor(n / 3), 3.3]);
  const spots = [...Array(12).keys()].filter((n) => !LEFT_OUT[count].includes(n));
  const across = (n) => (count === 11 && n === 5 ? 1.5 : n % 4);
  return spots.map((n) => [7.1 + 7.6 * across(n), Math.floor(n / 4), 2.9]);
}

export const tileName = (pips) => pips.join("-");
export const sameTile = (first, second) => tileName([...first].sort()) === tileName([...second].sort());
export const isPlayed = (tile) => ["chain", "played"].includes(tile.place);
export const pipSum = (tiles) => tiles.reduce((sum, { pips }) => sum + pips[0] + pips[1], 0);

// A tile that was worked out, and never seen, is named and drawn so.
export const tileLabel = (pips, unseen) => (unseen ? t("tileNotSeen", tileName(pips)) : tileName(pips));
export const isAmong = (tiles, pips) => tiles.some((one) => sameTile(one, pips));

export function drawTile(pips, unseen = false) {
  const dots = pips.map((count, half) =>
    spotsOf(count).map(([x, row, r]) => svg("circle", { cx: x + 35 * half, cy: 9.5 + 9.5 * row, r })),
  );
  return svg(
    "svg",
    {
      class: unseen ? "tile inferred" : "tile",
      viewBox: "0 0 72 38",
      role: "img",
      "aria-label": tileLabel(pips, unseen),
    },
    svg("rect", { x: 0.5, y: 0.5, width: 71, height: 37, rx: 6 }),
    svg("path", { d: "M36 5v28" }),
    dots,
  );
}
