// One player's leftovers, typed.
import { button, chooseFile, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { remember } from "../core/storage.js";
import { digitKeys } from "../match/digits.js";
import { CAMERA } from "../photo/upload.js";
import { entryFields, entryLabel, sendEntry } from "./entry.js";
import { readLeftovers } from "./photo.js";

/** @param {Match} match */
export function typeLeftovers(match, entry) {
  const draft = { digits: "", ...entry };
  const sheet = openSheet(t("leftovers"), { onclose: () => remember("typedLeftovers", null) });
  const [whose, foot] = [h("div", { class: "stack keypad" }), h("div", { class: "stack keypad" })];
  const { double_blank: blank } = match.rules;
  // The keypad stays if the photo cannot be read, as when the phone is offline.
  const byPhoto = async () => (await readLeftovers(match, draft, await chooseFile(CAMERA))) && sheet.close();
  const { amount, keys } = digitKeys(sheet, {
    digits: draft.digits,
    isReplaced: false,
    placeholder: t("leftoverPips"),
    corner: button(t("photo"), byPhoto, { look: "word", icon: "camera" }),
    onChange: (digits) => set({ digits }),
  });

  function set(changes) {
    remember("typedLeftovers", Object.assign(draft, changes));
    const pips = draft.digits === "" ? null : Number(draft.digits);
    const tooMany = pips > match.most_left;
    const submit = async () => (await sendEntry(match, draft, pips)) && sheet.close();
    amount.dataset.side = draft.side;
    if ("side" in changes) redraw(whose, entryFields(match, draft, set));
    redraw(
      foot,
      tooMany && h("div", { role: "alert" }, warning(t("tooManyLeft", match.most_left))),
      button(entryLabel(match, draft, pips), submit, {
        look: "primary",
        disabled: pips === null || tooMany,
        "data-key": "done",
      }),
    );
  }

  const note = blank > 0 && h("p", { class: "soft" }, `${t("blankCounts", blank)}.`);
  sheet.show(h("div", { class: "stack keypad" }, whose, amount, keys, note), foot);
  set(entry);
  amount.select();
}
