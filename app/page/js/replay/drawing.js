// The parts of a replay at one step: the chain, the move in words, and the four players.
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { SEATS, fullName, nameOf, sideOf } from "../match/sides.js";
import { drawTile, isAmong, sameTile, tileLabel, tileName } from "../photo/tile.js";
import { boxAround, felt, laidOut } from "./felt.js";
import { heldAt, moveOf, passedOn } from "./steps.js";

const distinct = (numbers) => [...new Set(numbers ?? [])];

// Upright, as on a rack, so that a whole hand fits in a row.
function standing(pips, unseen) {
  const drawn = drawTile(pips, unseen);
  const look = { class: drawn.getAttribute("class"), transform: "matrix(0 1 1 0 0 0)" };
  const tile = svg("g", look, [...drawn.children]);
  return svg("svg", { viewBox: "0 0 38 72", role: "img", "aria-label": tileLabel(pips, unseen) }, tile);
}

// The view is that of the whole chain from the start, so no tile moves as others come.
/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 */
export function chainAt(match, replay, step, aspect) {
  const whole = laidOut(replay.chain, aspect).map((tile) => ({
    ...tile,
    unseen: isAmong(replay.unseen, tile.pips),
  }));
  const tiles = whole.filter((tile) => moveOf(replay, tile.pips) <= step);
  const latest = tiles.find((tile) => moveOf(replay, tile.pips) === step);
  const side = latest && sideOf(match, replay.moves[step - 1].seat);
  const over = latest && svg("polygon", { "data-side": side, points: latest.corners.join(" ") });
  const drawn = felt(tiles, { box: boxAround(whole, aspect), over });
  if (!tiles.length) drawn.setAttribute("aria-label", t("theDeal"));
  return drawn;
}

/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 */
export function moveInWords(match, replay, step) {
  const move = replay.moves[step - 1];
  if (!move) return t("theDeal");
  const name = nameOf(match, move.seat);
  if (!move.tile) return t("passesOn", name, distinct(move.ends));
  const first = replay.moves.findIndex((one) => one.tile) === step - 1;
  return t(
    first ? "opensWith" : "playsTile",
    name,
    tileName([Math.max(...move.tile), Math.min(...move.tile)]),
  );
}

/**
 * With `onTile` every tile that a player was dealt is a button. `marked` is a finding.
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {number} step
 * @param {{ marked?: Schemas["CaseView"], onTile?: Function }} options
 */
export function playersAt(match, replay, step, { marked, onTile }) {
  const held = heldAt(replay, onTile ? 0 : step);
  const mover = marked?.seat ?? replay.moves[step - 1]?.seat;

  function tileOf(tile, seat) {
    const move = moveOf(replay, tile);
    const isMarked = onTile ? move === step : marked?.tiles.some((one) => sameTile(one, tile));
    const look = [isMarked && "marked", onTile && move > 0 && "played"].filter(Boolean).join(" ");
    const label = t("whoseWas", tileName(tile));
    return onTile
      ? h(
          "button",
          { type: "button", class: look, "aria-label": label, onclick: () => onTile(tile, seat) },
          drawTile(tile, isAmong(replay.unseen, tile)),
          h("small", {}, move ? t("moveShort", move) : t("leftOver")),
        )
      : h("span", { class: look }, standing(tile, isAmong(replay.unseen, tile)));
  }

  function player(seat) {
    const { tiles, unseen } = held[seat];
    const passes = onTile ? [] : passedOn(replay, step, seat);
    return h(
      "li",
      { class: `card player ${seat === mover && !onTile ? "moving" : ""}`, "data-side": sideOf(match, seat) },
      h("h3", {}, h("span", {}, fullName(match, seat)), h("span", {}, tiles.length + unseen)),
      h(
        "div",
        { class: "held" },
        tiles.map((tile) => tileOf(tile, seat)),
        Array.from({ length: unseen }, () =>
          h("span", { class: "face-down", role: "img", "aria-label": t("notShownTile") }),
        ),
        !onTile && Array.from({ length: replay.dealt - tiles.length - unseen }, () => h("span")),
      ),
      !onTile && h("p", { class: "soft" }, passes.length > 0 && t("hasPassedOn", passes)),
    );
  }

  const pooled =
    replay.pooled.length > 0 &&
    h(
      "li",
      { class: "card player" },
      h("h3", {}, t("ownerUnknown")),
      h(
        "div",
        { class: "held" },
        replay.pooled.map((tile) => tileOf(tile, null)),
      ),
    );
  return h(
    "ul",
    { class: `players ${onTile ? "correcting" : ""}`, "--across": replay.dealt > 7 ? 5 : 7 },
    SEATS.map(player),
    pooled,
  );
}
