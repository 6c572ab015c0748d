// One hand of the pad, player by player: to settle an argument, or to put a number right.
import { get } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { mayChange } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";
import { asWritten } from "../match/unsent.js";
import { groups } from "../photo/groups.js";
import { pictures } from "../photo/picture.js";
import { entryFor } from "./entry.js";
import { typeLeftovers } from "./keypad.js";

const notesOf = (left) =>
  [left.photo && t("tags").photo, left.edited && t("tags").edited, left.isUnsent && t("unsent")]
    .filter(Boolean)
    .join(" · ");

/** @param {Match} match */
export function openHand(match, number) {
  const round = asWritten(match).rounds[number - 1];
  const sheet = openSheet(t("handAndDouble", number, round.double));

  function player(side) {
    const left = round.left[side];
    const open = () => {
      sheet.close();
      if (left) openLeftovers(match, round, side);
      else typeLeftovers(match, entryFor(match, side, number));
    };
    const label = [
      h("span", { class: "clipped" }, nameOf(match, side)),
      h("small", {}, left ? notesOf(left) : t("stillToCome")),
      left && h("b", {}, left.pips),
    ];
    return button(label, open, { "data-side": side, disabled: !(left || mayChange(match)) });
  }

  sheet.show(h("div", { class: "menu by-player" }, sidesOf(match).map(player)));
}

/** @param {Match} match */
async function openLeftovers(match, { number, double, left: all }, side) {
  const left = all[side];
  const hasPhoto = left.photo && !left.isUnsent;
  const sheet = openSheet(t("handAndDouble", number, double), { wide: hasPhoto });
  const words = `${nameOf(match, side)}: ${left.pips}`;
  const verdict = h(
    "div",
    { class: "card verdict", "data-side": side },
    h("p", { class: "line" }, words),
    notesOf(left) && h("p", { class: "soft" }, notesOf(left)),
  );
  async function remove() {
    if (!(await confirmed(t("remove"), t("removeLeftHint", words), "danger"))) return;
    write(match, "removals", { event: left.event }, `${t("remove")}: ${words}`);
    sheet.close();
  }
  function correct() {
    sheet.close();
    typeLeftovers(match, { ...entryFor(match, side, number), origin: { side, number } });
  }
  const changes =
    mayChange(match) &&
    h(
      "div",
      { class: "row even" },
      !left.isUnsent && button(t("remove"), remove, { look: "danger", icon: "remove" }),
      button(t("correct"), correct, { icon: "edit" }),
    );
  sheet.show(verdict, changes);
  if (!hasPhoto) return;
  try {
    const { evidence } = await get(`/api/matches/${match.id}/hands/${number}/left/${side}`);
    const gone = evidence.photos.some((photo) => !photo.id) && warning(t("photoGone"));
    const picture = evidence.photos.some((photo) => photo.id) && pictures(match, evidence);
    const tiles = h("div", { class: "stack" }, gone, groups(match, evidence));
    sheet.show(h("div", { class: "review" }, verdict, picture, tiles), changes);
  } catch (error) {
    sheet.show([verdict, warning(error.message)], changes);
  }
}
