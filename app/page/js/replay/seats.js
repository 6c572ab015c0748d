// Correcting who played or held a tile. The table says what it comes to before anything is saved.
import { post, reporting } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { newId } from "../core/storage.js";
import { seatAfterIn, seatsAt, sideOptions } from "../match/sides.js";
import { sameTile, tileName } from "../photo/tile.js";
import { effectInWords, send } from "./findings.js";

/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {{ onPreview: Function, onEnd: Function }} events `onEnd` gets the match if it was changed
 */
export function seatCorrection(match, replay, { onPreview, onEnd }) {
  let draft = { turn: 0, tiles: [] };
  /** @type {Schemas["CorrectionPreview"]} */
  let preview = null;
  let id;

  const change = reporting(async (changed) => {
    preview = await post(`/api/matches/${match.id}/seats/preview`, { event: replay.event, ...changed });
    [draft, id] = [changed, newId()];
    onPreview(preview.replay);
  });

  async function choose(tile, owner) {
    const options = sideOptions(match, seatsAt(match)).map((one) => ({
      ...one,
      "aria-pressed": one.value === owner,
    }));
    const seat = await ask(t("whoseWas", tileName(tile)), options);
    const others = draft.tiles.filter((one) => !sameTile(one.tile, tile));
    if (seat) await change({ ...draft, tiles: [...others, { tile, seat }] });
  }

  const turn = () =>
    change({
      turn: (draft.turn + 1) % seatsAt(match).length,
      tiles: draft.tiles.map(({ tile, seat }) => ({ tile, seat: seatAfterIn(match, seat) })),
    });

  const save = reporting(async () => {
    let score;
    if (preview.would_be) {
      const options = [
        { label: t("changeTheScore"), value: "change", look: "primary" },
        { label: t("keepTheScore"), value: "keep" },
      ];
      const stay = preview.other_lines.length ? ` ${t("linesStay", preview.other_lines.map(said))}` : "";
      const hint = effectInWords(match, preview.would_be) + stay;
      if (!(score = await ask(t("scoreChanges"), options, { hint, layout: "stack" }))) return;
    }
    onEnd(await send(match, "seats", { id, event: replay.event, version: replay.version, ...draft, score }));
  });

  function advice() {
    if (!preview) return h("p", { class: "soft" }, t("seatsHowTo"));
    if (preview.problem) return warning(said(preview.problem));
    return preview.would_be
      ? warning(t("handWouldBe", said(preview.would_be.explanation)))
      : h("p", { class: "soft" }, t("scoreStays"));
  }

  return {
    choose,
    tools: () => button(t("turnSeats"), turn, { icon: "again" }),
    foot: () => [
      h("div", { role: "status" }, advice()),
      h(
        "div",
        { class: "choices" },
        button(t("leaveSeats"), () => onEnd()),
        button(t("save"), save, { look: "primary", disabled: !preview || Boolean(preview.problem) }),
      ),
    ],
  };
}
