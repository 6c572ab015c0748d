// One player's leftovers from a photo: shoot, see the total, confirm.
import { button, h, icon, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { remember } from "../core/storage.js";
import { leftoverPips } from "../match/rounds.js";
import { nameOf } from "../match/sides.js";
import { changeTile, evidenceOf, noTiles } from "../photo/draft.js";
import { groups } from "../photo/groups.js";
import { pictures } from "../photo/picture.js";
import { cameraQuestions, doubtfulTiles, repeatedTiles, ringsOf } from "../photo/questions.js";
import { editTile } from "../photo/tile-editor.js";
import { isAmong, tileName } from "../photo/tile.js";
import { addButtons, readInto } from "../photo/upload.js";
import { entryFields, entryLabel, sendEntry } from "./entry.js";

// Resolves with whether the photo was read, and is under review.
/** @param {Match} match */
export async function readLeftovers(match, entry, file) {
  const draft = { ...entry, ...noTiles() };
  const isRead = await readInto(draft, match, file);
  if (isRead) reviewLeftovers(match, draft);
  return isRead;
}

/** @param {Match} match */
export function reviewLeftovers(match, draft) {
  const onclose = () => remember("photographedLeftovers", null);
  const sheet = openSheet(t("leftovers"), { wide: true, onclose });
  const then =
    (change) =>
    async (...values) => {
      await change(...values);
      draw();
    };
  const onEntry = then((entry) => Object.assign(draft, entry));
  const onDismiss = then((doubt) => draft.doubts.splice(draft.doubts.indexOf(doubt), 1));
  const onTile = then(async (tile) => {
    const change = await editTile(match, draft, tile);
    if (change) changeTile(draft, tile, change);
  });
  const onPhoto = then((file) => readInto(draft, match, file));

  function verdict(pips, sure) {
    const { double_blank: blank } = match.rules;
    const hasBlank =
      blank > 0 &&
      isAmong(
        draft.tiles.map((tile) => tile.pips),
        [0, 0],
      );
    const notes = [
      t("tilesHeld", draft.tiles.length),
      hasBlank && t("blankCounts", blank),
      !sure && t("notSure"),
    ];
    return h(
      "div",
      { class: "card verdict", "data-side": draft.side, role: "status" },
      h("p", { class: "line" }, `${nameOf(match, draft.side)}: ${pips}`),
      h("p", { class: "soft row" }, icon(sure ? "check" : "warning"), notes.filter(Boolean).join(" · ")),
    );
  }

  function draw() {
    remember("photographedLeftovers", draft);
    const pips = leftoverPips(match.rules, draft.tiles);
    const [twice] = repeatedTiles(draft);
    const sure = !(draft.doubts.length || twice) && draft.tiles.length > 0;
    const label = entryLabel(match, draft, pips);
    const confirm = async () => (await sendEntry(match, draft, pips, evidenceOf(draft))) && sheet.close();
    sheet.show(
      h(
        "div",
        { class: "review" },
        h(
          "div",
          { class: "stack" },
          entryFields(match, draft, onEntry),
          draft.tiles.length > 0 && verdict(pips, sure),
          twice && warning(t("readTwice", tileName(twice.pips))),
          cameraQuestions(draft, { onTile, onDismiss }),
        ),
        pictures(match, draft, { doubts: ringsOf(draft), onTile }),
        h(
          "div",
          { class: "stack" },
          draft.tiles.length > 0 && h("p", { class: "soft" }, t("tapToCorrectOwn")),
          groups(match, draft, { doubtful: doubtfulTiles(draft), onTile }),
          addButtons(draft, { onTile, onPhoto }),
        ),
      ),
      // A photo in which nothing was read is never entered as 0, which would win the hand.
      draft.tiles.length > 0 &&
        button(sure ? label : t("anyway", label), confirm, { look: "primary", "data-key": "confirm" }),
    );
  }

  draw();
}
