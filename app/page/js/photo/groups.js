// The tiles of a hand, drawn group by group with their sums.
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { seatCounts } from "../match/payout.js";
import { leftoverPips } from "../match/rounds.js";
import { SEATS, fullName, seatsAt, sideOf } from "../match/sides.js";
import { crop } from "./picture.js";
import { drawTile, isPlayed, pipSum, tileLabel } from "./tile.js";

export const isWholeTable = (hand) => hand.tiles.some((tile) => tile.place !== "pool");

/**
 * @param {Match} match
 * @param {object} hand
 * @param {{ winner?: string, doubtful?: any[], onTile?: Function }} [options]
 */
export function groups(match, hand, { winner, doubtful = [], onTile } = {}) {
  const at = (place) => hand.tiles.filter((tile) => tile.place === place);
  const paysPips = match.rules.worth !== "one";

  function drawn(tile, turned) {
    // A tile that may count is shown with its own photo, to check the reading against.
    const picture = [
      !isPlayed(tile) && crop(hand, tile),
      drawTile(turned ? [...tile.pips].reverse() : tile.pips, tile.unseen),
    ];
    if (!onTile) return h("span", {}, picture);
    const unclear = doubtful.includes(tile);
    const label = t(unclear ? "checkTile" : "correctTile", tileLabel(tile.pips, tile.unseen));
    return h(
      "button",
      {
        type: "button",
        class: unclear ? "doubtful" : null,
        "aria-label": label,
        onclick: () => onTile(tile),
      },
      picture,
    );
  }

  function card(place, title, figure, note, tiles) {
    const seat = SEATS.includes(place);
    return h(
      "section",
      {
        class: `card group ${seat ? "" : "whole"}`,
        "data-place": place,
        "data-side": seat ? sideOf(match, place) : null,
      },
      h("h3", {}, h("span", {}, title), h("span", {}, figure)),
      note && h("p", { class: "soft" }, note),
      h("div", { class: "tiles" }, tiles),
    );
  }

  const seats = seatsAt(match).map((seat) => {
    const counts = seatCounts(match, seat, winner);
    const note = at(seat).length ? paysPips && winner && t(counts ? "counts" : "doesNotCount") : t("noTiles");
    return card(
      seat,
      fullName(match, seat),
      pipSum(at(seat)),
      note,
      at(seat).map((tile) => drawn(tile)),
    );
  });
  const links = hand.links.filter((link) => hand.tiles[link.tile].place === "chain");
  const endOf = (link, last) => hand.tiles[link.tile].pips[last ^ link.turned];
  const ends = links.length > 0 && t("ends", endOf(links[0], 0), endOf(links.at(-1), 1));
  const chain = [
    ...links.map((link) => drawn(hand.tiles[link.tile], link.turned)),
    ...at("played").map((tile) => drawn(tile)),
  ];
  const poolNote =
    paysPips &&
    onTile &&
    !match.rules.lowest_wins &&
    t(match.rules.count === "all" ? "poolAll" : "poolLosers");
  return h(
    "div",
    { class: "groups" },
    hand.tiles.some((tile) => tile.unseen) && h("p", { class: "soft" }, t("dashedTiles")),
    at("pool").length > 0 &&
      card(
        "pool",
        t("leftovers"),
        leftoverPips(match.rules, at("pool")),
        poolNote,
        at("pool").map((tile) => drawn(tile)),
      ),
    isWholeTable(hand) && (paysPips || SEATS.some((seat) => at(seat).length)) && seats,
    chain.length > 0 && card("chain", t("chainOf", chain.length), ends, null, chain),
  );
}
