// Shoot, see the result, confirm. Every correction is scored again by the table.
import { ApiError, post } from "../core/api.js";
import { button, h, icon, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { openSheet } from "../core/sheet.js";
import { remember } from "../core/storage.js";
import { table } from "../core/table.js";
import { askForHand } from "../match/keypad.js";
import { handLabel, onlyTheWinnerMatters } from "../match/payout.js";
import { seatsAt, sideOf, sidesOf } from "../match/sides.js";
import { changeTile, evidenceOf, turnTable } from "./draft.js";
import { groups } from "./groups.js";
import { pictures } from "./picture.js";
import { doubtfulTiles, isQuestion, questions, ringsOf } from "./questions.js";
import { editTile } from "./tile-editor.js";
import { pipSum } from "./tile.js";
import { addButtons, readInto } from "./upload.js";

/** @param {Match} match */
export function openReview(match, draft) {
  const title = draft.sample ? t("sampleTable") : t("handNumber", draft.number);
  const sheet = openSheet(title, { wide: true, onclose: () => remember("review", null) });
  let asked = 0;

  async function rescore() {
    const mine = ++asked;
    remember("review", draft);
    sheet.dialog.querySelector(".sheet-foot .primary")?.setAttribute("disabled", "");
    try {
      const { tiles, links } = draft;
      const result = await post("/api/score", {
        match: match.id,
        fills: draft.fills,
        tiles,
        links,
        opener: match.opener,
        direction: draft.direction,
        ...draft.said,
      });
      if (mine === asked) draw(result);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine === asked)
        sheet.show(warning(error.message), button(t("tryAgain"), rescore, { look: "primary" }));
    }
  }

  const then =
    (change) =>
    async (...values) => {
      await change(...values);
      rescore();
    };
  const onSay = then((facts) => Object.assign(draft.said, facts));
  const onDismiss = then((doubt) => draft.doubts.splice(draft.doubts.indexOf(doubt), 1));
  const onTile = then(async (tile) => {
    const change = await editTile(match, draft, tile);
    if (change) changeTile(draft, tile, change);
  });
  const onPhoto = then((file) => readInto(draft, match, file));
  const swapWinner = then(({ winner }) => {
    const sides = sidesOf(match);
    if (draft.said.winner && !draft.proposal)
      draft.said.winner = sides[(sides.indexOf(winner) + 1) % sides.length];
    else turnTable(match, draft);
  });

  function confirm(result, label) {
    const { pips, leader, ...hand } = result.hand;
    const facts = {
      ...hand,
      points: pips,
      leader: draft.seatsKnown ? leader : null,
      touched: Boolean(draft.touched),
    };
    // The camera may have opened a line for this hand since the review began.
    const opened = draft.proposal && table.match?.questions.find((one) => one.proposal === draft.proposal);
    const { id, number, seen, fills = opened?.event } = draft;
    write(match, "hands", { id, number, seen, fills, ...facts, evidence: evidenceOf(draft) }, label);
    sheet.close();
  }

  function verdict(result, sure) {
    const counted = [...result.counted, "pool"]
      .map((place) => pipSum(draft.tiles.filter((tile) => tile.place === place)))
      .filter(Boolean);
    const unseen = draft.tiles.filter((tile) => tile.unseen).length;
    const sum = result.winner && counted.length > 1 && `${counted.join(" + ")} = ${result.hand.pips}`;
    return h(
      "div",
      { class: "card verdict", "data-side": result.winner, role: "status" },
      h("p", { class: "line" }, said(result.explanation)),
      h(
        "p",
        { class: "soft row" },
        icon(sure && !unseen ? "check" : "warning"),
        [!sure && t("notSure"), unseen ? t("notSeen", unseen) : sure && t("sure"), sum]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  }

  function toggles(result) {
    const { hand } = result;
    const toggle = (name, pressed, change) =>
      button(t("flags")[name], change, { look: "tick", "aria-pressed": Boolean(pressed) });
    const [domino, blocked] = [hand?.ending === "domino", hand?.ending === "tranque"];
    const handsShown = seatsAt(match).every((seat) => seat in result.hands);
    const mayBeTouched = domino && match.touched.some((seat) => sideOf(match, seat) === hand.winner);
    return h(
      "div",
      { class: "row toggles" },
      hand?.winner && button(t("swapWinner"), () => swapWinner(hand), { icon: "swap" }),
      domino &&
        match.rules.capicua !== 0 &&
        toggle("capicua", hand.capicua, () => onSay({ capicua: !hand.capicua })),
      domino &&
        match.rules.chuchazo > 0 &&
        !result.chain &&
        toggle("chuchazo", hand.chuchazo, () => onSay({ last_tile: hand.chuchazo ? null : [0, 0] })),
      draft.said.winner &&
        !handsShown &&
        toggle("tranque", blocked, () => onSay({ ending: blocked ? null : "tranque" })),
      mayBeTouched &&
        toggle(
          "touched",
          draft.touched,
          then(() => (draft.touched = !draft.touched)),
        ),
    );
  }

  function finish(result, sure) {
    if (result.doubts.some(isQuestion))
      return button(t("answerFirst"), null, { look: "primary", disabled: true });
    if (!result.hand) {
      const type = () => {
        sheet.close();
        askForHand(match);
      };
      return button(t("typeInstead"), type, { look: "primary" });
    }
    const label = handLabel(
      match,
      result.winner,
      draft.touched ? 0 : result.points,
      result.resets && !draft.touched,
    );
    return button(sure ? label : t("anyway", label), () => confirm(result, label), {
      look: "primary",
      "data-key": "confirm",
    });
  }

  function draw(result) {
    // Where only the winner matters, the tiles' doubts are dropped if a person is to name the winner.
    const byWord =
      result.doubts.some(({ reason }) => reason === "need_winner") || (draft.said.winner && result.sure);
    const open =
      onlyTheWinnerMatters(match.rules) && byWord && !draft.proposal ? { ...draft, doubts: [] } : draft;
    const sure = result.sure && !open.doubts.length;
    const doubtful = doubtfulTiles(open);
    const { ofResult, ofCamera } = questions(match, open, result, { onSay, onTile, onDismiss });
    sheet.show(
      h(
        "div",
        { class: "review" },
        h("div", { class: "stack" }, result.hand && verdict(result, sure), ofResult),
        pictures(match, draft, { doubts: ringsOf(open), onTile }),
        h(
          "div",
          { class: "stack" },
          ofCamera,
          toggles(result),
          draft.tiles.length > 0 && h("p", { class: "soft" }, t("tapToCorrect")),
          groups(match, draft, { winner: result.winner, doubtful, onTile }),
          addButtons(draft, { onTile, onPhoto }),
        ),
      ),
      finish(result, sure),
    );
  }

  rescore();
}
