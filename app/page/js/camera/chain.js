// The chain as the camera follows it, drawn and not photographed, so that it shows no rack.
import { h, svg, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { drawTile, isAmong, tileLabel } from "../photo/tile.js";

const [LENGTH, WIDTH, ROW, MARGIN] = [72, 38, 48, 12];

// Rows run to and fro, so that each tile touches the next.
function snake(tiles, unseen, across) {
  const columns = Math.min(tiles.length, across);
  const left = MARGIN + ((across - columns) * LENGTH) / 2;
  const place = (index) => {
    const [row, step] = [Math.floor(index / across), index % across];
    const back = row % 2 === 1;
    return { x: left + LENGTH * (back ? across - 1 - step : step), y: 4 + ROW * row, back };
  };
  const half = (index, second) => {
    const { x, y, back } = place(index);
    return [x + (second === back ? 18.5 : 53.5), y + WIDTH / 2];
  };
  const bends = tiles.map((_, index) => {
    if (!index || index % across) return null;
    const [x, y] = half(index - 1, true);
    return svg("path", { class: "bend", d: `M${x} ${y}v${ROW}` });
  });
  const drawn = tiles.map((pips, index) => {
    const { x, y, back } = place(index);
    const tile = drawTile(back ? [...pips].reverse() : pips, isAmong(unseen, pips));
    return svg("g", { class: tile.getAttribute("class"), transform: `translate(${x} ${y})` }, [
      ...tile.children,
    ]);
  });
  const ends = [half(0, false), half(tiles.length - 1, true)].map(([x, y]) =>
    svg("rect", { class: "end", x: x - 19, y: y - 20, width: 38, height: 40, rx: 7 }),
  );
  const viewBox = `0 0 ${across * LENGTH + 2 * MARGIN} ${Math.ceil(tiles.length / across) * ROW}`;
  const label = tiles.map((pips) => tileLabel(pips, isAmong(unseen, pips))).join(", ");
  return svg("svg", { viewBox, role: "img", "aria-label": label }, bends, drawn, ends);
}

/** @param {TableState["camera"]} camera */
export function liveChain({ state, chain, play, misplays }) {
  if (state !== "watching") return null;
  if (!chain) return h("p", { class: "live-chain card soft" }, t("watchingTable"));
  const unseen = (play?.tiles ?? []).filter((tile) => tile.unseen).map((tile) => tile.pips);
  const across = innerWidth < 640 ? 9 : 14;
  return h(
    "section",
    { class: "live-chain card" },
    h(
      "p",
      { class: "row" },
      h("b", { class: "grow" }, t("ends", ...chain.ends)),
      h("span", { class: "soft" }, t("chainOf", chain.tiles.length)),
    ),
    snake(chain.tiles, unseen, across),
    misplays.map((misplay) => warning(said(misplay))),
  );
}
