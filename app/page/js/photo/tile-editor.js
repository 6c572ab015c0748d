import { button, group, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { seatsAt, sideOptions } from "../match/sides.js";
import { isWholeTable } from "./groups.js";
import { closeUp } from "./picture.js";
import { drawTile, sameTile, tileName } from "./tile.js";

// Corrects, moves or removes `tile`, or adds a new one. Resolves with { pips, place } or "remove".
/** @param {Match} match */
export function editTile(match, hand, tile) {
  const highest = match.rules.set;
  const chosen = {
    pips: [...(tile?.pips ?? [0, 0])],
    place: tile?.place ?? (isWholeTable(hand) ? null : "pool"),
  };
  const wasLinked = hand.links.some((link) => hand.tiles[link.tile] === tile);
  const places = [
    ...sideOptions(match, seatsAt(match)),
    { label: t("inChain"), value: wasLinked ? "chain" : "played" },
    { label: t("leftovers"), value: "pool" },
  ];

  return new Promise((resolve) => {
    const sheet = openSheet(t(tile ? "tile" : "addTile"), { onclose: resolve });
    const finish = (value) => {
      resolve(value);
      sheet.close();
    };

    function choice(label, pressed, change, props) {
      const choose = () => {
        change();
        draw();
      };
      return button(label, choose, { "aria-pressed": pressed, ...props });
    }

    function half(index) {
      const numbers = Array.from({ length: highest + 1 }, (_, count) =>
        choice(String(count), chosen.pips[index] === count, () => (chosen.pips[index] = count), {
          look: "number",
          "data-key": `${index}-${count}`,
        }),
      );
      return group(
        t("halves")[index],
        h("div", { class: "numbers", "--across": highest === 9 ? 5 : 7 }, numbers),
      );
    }

    function draw() {
      const twice = hand.tiles.some((other) => other !== tile && sameTile(other.pips, chosen.pips));
      const seats = places.map(({ label, value, ...props }) =>
        choice(label, chosen.place === value, () => (chosen.place = value), props),
      );
      // A correction may repeat a tile until its twin is corrected too. A new tile may not.
      const done = button(t("done"), () => finish(chosen), {
        look: "primary grow",
        disabled: !chosen.place || (twice && !tile),
      });
      sheet.show(
        [
          h(
            "div",
            { class: "editing" },
            tile?.corners && closeUp(hand.photos[tile.photo], tile),
            drawTile(chosen.pips),
          ),
          half(0),
          half(1),
          isWholeTable(hand) && group(t("whereIsIt"), h("div", { class: "choices" }, seats)),
        ],
        [
          twice && warning(t("tileTwice", tileName(chosen.pips))),
          h(
            "div",
            { class: "row" },
            tile && button(t("removeTile"), () => finish("remove"), { look: "danger", icon: "remove" }),
            done,
          ),
        ],
      );
    }

    draw();
  });
}
