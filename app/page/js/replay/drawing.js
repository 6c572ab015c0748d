// A replay's moves in words, and its tiles as buttons for saying whose they were.
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { fullName, nameOf, seatsAt, sideOf } from "../match/sides.js";
import { drawTile, isAmong, tileName } from "../photo/tile.js";
import { heldAt, moveOf } from "./steps.js";

const distinct = (numbers) => [...new Set(numbers ?? [])];

/**
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 */
export function moveInWords(match, replay, step) {
  const move = replay.moves[step - 1];
  if (!move) return t("theDeal");
  const name = nameOf(match, move.seat);
  const who = move.drew ? t("drawsAnd", name, move.drew) : name;
  if (!move.tile) return t("passesOn", who, distinct(move.ends));
  const first = replay.moves.findIndex((one) => one.tile) === step - 1;
  return t(
    first ? "opensWith" : "playsTile",
    who,
    tileName([Math.max(...move.tile), Math.min(...move.tile)]),
  );
}

/**
 * Every tile that each player was dealt or drew, and those of no known owner.
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {number} step
 * @param {Function} onTile
 */
export function dealtTiles(match, replay, step, onTile) {
  const held = heldAt(replay, 0, { ever: true });

  function tileOf(tile, seat) {
    const move = moveOf(replay, tile);
    const look = [move === step && "marked", move > 0 && "played"].filter(Boolean).join(" ");
    const label = t("whoseWas", tileName(tile));
    return h(
      "button",
      { type: "button", class: look, "aria-label": label, onclick: () => onTile(tile, seat) },
      drawTile(tile, isAmong(replay.unseen, tile)),
      h("small", {}, move ? t("moveShort", move) : t("leftOver")),
    );
  }

  function card(name, seat, tiles, unseen = 0) {
    return h(
      "li",
      { class: "card player", "data-side": seat && sideOf(match, seat) },
      h("h3", {}, h("span", {}, name), h("span", {}, tiles.length + unseen)),
      h(
        "div",
        { class: "held" },
        tiles.map((tile) => tileOf(tile, seat)),
        Array.from({ length: unseen }, () =>
          h("span", { class: "face-down", role: "img", "aria-label": t("notShownTile") }),
        ),
      ),
    );
  }

  return h(
    "ul",
    { class: "players" },
    seatsAt(match).map((seat) => card(fullName(match, seat), seat, held[seat].tiles, held[seat].unseen)),
    replay.pooled.length > 0 && card(t("ownerUnknown"), null, replay.pooled),
  );
}
