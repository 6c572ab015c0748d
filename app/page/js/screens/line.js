// One line of the pad, with its photo and sum: to settle an argument, or to put it right.
import { get } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { mayChange, table } from "../core/table.js";
import { correctHand } from "../match/keypad.js";
import { nameOf, sidesOf, withScore } from "../match/sides.js";
import { groups } from "../photo/groups.js";
import { pictures } from "../photo/picture.js";
import { openReplay } from "../replay/replay.js";

/** @param {Match} match */
export async function openLine(match, line) {
  const sheet = openSheet(t("handNumber", line.number), { wide: line.photo });
  const after = sidesOf(match).map((side) => withScore(nameOf(match, side), line.score[side]));
  const verdict = h(
    "div",
    { class: "card verdict", "data-side": line.side },
    h("p", { class: "line" }, said(line.explanation)),
    h("p", { class: "soft" }, line.counted ? t("scoreAfter", after.join(" · ")) : t("notCounted")),
    line.edited && h("p", { class: "soft" }, t("wasEdited")),
  );
  const closing = (action) => () => {
    sheet.close();
    action();
  };
  // Removing from a past match asks first, as only the match in play has an Undo.
  const remove = async () =>
    (match.id === table.match?.id ||
      (await confirmed(t("remove"), t("removeHint", said(line.explanation)), "danger"))) &&
    write(match, "removals", { event: line.event }, `${t("remove")}: ${said(line.explanation)}`);
  const replay = closing(() => openReplay(match, line.event));
  const changes =
    mayChange(match, line.event) &&
    h(
      "div",
      { class: "row even" },
      button(t("remove"), closing(remove), { look: "danger", icon: "remove" }),
      line.kind === "hand" &&
        button(
          t("correct"),
          closing(() => correctHand(match, line)),
          { icon: "edit" },
        ),
    );
  const actions = [line.replay && button(t("seeReplay"), replay, { look: "primary", icon: "play" }), changes];
  sheet.show(verdict, actions);
  if (!line.photo) return;
  try {
    const { evidence } = await get(`/api/matches/${match.id}/hands/${line.number}`);
    const gone = evidence.photos.some((photo) => !photo.id) && warning(t("photoGone"));
    sheet.show(
      h(
        "div",
        { class: "review" },
        verdict,
        evidence.photos.some((photo) => photo.id) && pictures(match, evidence),
        h("div", { class: "stack" }, gone, groups(match, evidence, { winner: line.winner })),
      ),
      actions,
    );
  } catch (error) {
    sheet.show([verdict, warning(error.message)], actions);
  }
}
