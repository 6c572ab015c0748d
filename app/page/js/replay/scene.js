// The table at one step of a replay, as the television draws it: one SVG, so that it can be saved.
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { SEATS, nameOf, seatsAt, sideOf } from "../match/sides.js";
import { isAmong, sameTile, tileLabel } from "../photo/tile.js";
import { boxAround, tidyChain, tileAt } from "./felt.js";
import { chairsIn, heldAt, mostHeld, moveOf, passedOn } from "./steps.js";

// Lengths are in the scene's units, which are about a phone's pixels.
const SHORTER_SIDE = 360;
const EDGE = 9; // the rim, and a gap
const PLATE = 52; // a player's plate, across
const PAD = 4;
const NAME = { along: 84, above: 20, passes: 26 }; // the places of a plate's words
const NARROWEST = 0.7; // of a word's own width
const AS_IT_LAY = 1.15; // how much smaller tiles may get, to be drawn where they lay

function outlineOf(x, y, width, height) {
  const [right, bottom] = [x + width, y + height];
  const corners = [x, bottom, x, y, right, y, right, bottom];
  const points = [0, 2, 4, 6].map((at) => corners.slice(at, at + 2));
  return width > height ? points : [...points.slice(1), points[0]];
}

let pen;

// Words that are narrowed a little, and then cut, to fit their width. A long name keeps its first.
function label(text, x, y, width, size, look) {
  pen ??= h("canvas").getContext("2d");
  pen.font = `${look === "name" ? 700 : 400} ${size}px system-ui, sans-serif`;
  const share = (words) => width / pen.measureText(words).width;
  let shown = look === "name" && share(text) < NARROWEST ? text.split(" ")[0] : text;
  while (share(shown) < NARROWEST) shown = `${[...shown].slice(0, -2).join("")}…`;
  const transform = `translate(${x} ${y}) scale(${Math.min(share(shown), 1)} 1)`;
  return svg("text", { class: look, "font-size": size, transform }, shown);
}

// The places on the plate at the bottom, right, top or left of the scene.
function plateAt(place, width, height, dealt) {
  const across = PLATE - 2 * PAD;
  if (place % 2 === 0) {
    const pitch = Math.min(across / 2 + 3, (width - 2 * EDGE - NAME.along - 3 * PAD) / dealt);
    const long = NAME.along + dealt * pitch + 3 * PAD;
    const [x, y] = [(width - long) / 2, place ? EDGE : height - EDGE - PLATE];
    const tall = Math.min(across, 2 * (pitch - 2));
    const middle = x + PAD + NAME.along / 2;
    return {
      box: { x, y, width: long, height: PLATE },
      slot: (n) => outlineOf(x + NAME.along + 2 * PAD + n * pitch, y + (PLATE - tall) / 2, pitch - 2, tall),
      words: (name, passes) => [
        label(name, middle, y + (passes.length ? 23 : 32), NAME.along, 16, "name"),
        passes.length > 0 &&
          label(`${t("passedOnShort")} ${passes.join(" ")}`, middle, y + 41, NAME.along, 12),
      ],
    };
  }
  const free =
    height - 2 * (EDGE + (width > 1.4 * height ? 0 : PLATE + PAD)) - NAME.above - NAME.passes - PAD;
  const pitch = Math.min(across / 2 + 3, free / dealt);
  const long = NAME.above + dealt * pitch + NAME.passes + PAD;
  const [x, y] = [place === 1 ? width - EDGE - PLATE : EDGE, (height - long) / 2];
  const wide = Math.min(across, 2 * (pitch - 2));
  const middle = x + PLATE / 2;
  return {
    box: { x, y, width: PLATE, height: long },
    slot: (n) => outlineOf(middle - wide / 2, y + NAME.above + n * pitch, wide, pitch - 2),
    words: (name, passes) => [
      label(name, middle, y + 15, PLATE - PAD, 13, "name"),
      passes.length > 0 && [
        label(t("passedOnShort"), middle, y + long - 19, across, 11),
        label(passes.join(" "), middle, y + long - 6, across, 12),
      ],
    ],
  };
}

const tileWidth = ({ corners: [a, b] }) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// The whole chain: where it lay, unless a tidy one has clearly larger tiles or the view is turned.
function placed(chain, aspect, turned) {
  const pips = chain.map((tile) => tile.pips);
  const tidy = tidyChain(pips, aspect);
  const span = (tiles) => boxAround(tiles, aspect)[2] / Math.max(...tiles.map(tileWidth));
  const isKnown = !turned && chain.length > 0 && chain.every((tile) => tile.corners);
  return isKnown && span(chain) < AS_IT_LAY * span(tidy) ? chain : tidy;
}

// No tile moves as others come. The view widens instead.
function chainAt(replay, step, { x, y, width, height }, turned) {
  const tiles = placed(replay.chain, width / height, turned)
    .filter((tile) => moveOf(replay, tile.pips) <= step)
    .map((tile) => ({ ...tile, unseen: isAmong(replay.unseen, tile.pips) }));
  const [left, top, span] = boxAround(tiles, width / height);
  const scale = width / span;
  const name = tiles.map((tile) => tileLabel(tile.pips, tile.unseen)).join(", ") || t("theDeal");
  const transform = `translate(${x - left * scale} ${y - top * scale}) scale(${scale})`;
  return svg(
    "g",
    { class: "laid", transform, role: "img", "aria-label": name },
    tiles.map((tile) => tileAt(tile, { class: moveOf(replay, tile.pips) === step ? "latest" : "" })),
  );
}

/**
 * With a `seat` it is drawn from there, and the other hands are face down unless `open`.
 * `marked` tiles are at fault, and `better` is the coach's.
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 * @param {number} step
 * @param {{ aspect: number, seat?: string, turn?: string, open?: boolean, marked?: number[][], better?: number[] }} view
 */
export function scene(match, replay, step, { aspect, seat: own, turn, open, marked = [], better }) {
  const [width, height] = [SHORTER_SIDE * Math.max(aspect, 1), SHORTER_SIDE / Math.min(aspect, 1)];
  const [held, move] = [heldAt(replay, step), replay.moves[step - 1]];
  const [chairs, most] = [chairsIn(replay, seatsAt(match)), mostHeld(replay)];

  function face(pips, corners) {
    const unseen = isAmong(replay.unseen, pips);
    const look = isAmong(marked, pips) ? "marked" : better && sameTile(better, pips) ? "better" : "";
    return tileAt(
      { pips, corners, unseen },
      { class: look, role: "img", "aria-label": tileLabel(pips, unseen) },
    );
  }

  const placeOf = (seat) => (SEATS.indexOf(chairs[seat]) - SEATS.indexOf(chairs[own] ?? "south") + 4) % 4;

  function player(seat) {
    const { box, slot, words } = plateAt(placeOf(seat), width, height, most);
    const { tiles, unseen } = held[seat];
    const shown = own && own !== seat && !open ? [] : tiles;
    const count = Math.min(tiles.length + unseen, most);
    const isTurn = seat === (turn ?? move?.seat);
    const name = nameOf(match, seat);
    return svg(
      "g",
      {
        class: "seat",
        "data-side": sideOf(match, seat),
        role: "group",
        "aria-label": t("holdsTiles", name, count),
      },
      svg("rect", { class: `plate ${isTurn ? "turn" : ""}`, rx: 9, ...box }),
      words(name, passedOn(replay, step, seat)),
      Array.from({ length: count }, (_, n) =>
        shown[n] ? face(shown[n], slot(n)) : svg("polygon", { class: "back", points: slot(n).join(" ") }),
      ),
    );
  }

  const inset = EDGE + PLATE;
  const middle = { x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset };
  return svg(
    "svg",
    { class: "scene", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("theTable") },
    svg("rect", { class: "rim", width, height, rx: 16 }),
    chainAt(replay, step, middle, Boolean(own)),
    [...seatsAt(match)].sort((a, b) => placeOf(a) - placeOf(b)).map(player),
  );
}
