// A hand by typing: pair, number, done. It also corrects a hand that is on the pad.
// A hand that is worth one point has no number, and most often nothing else to ask.
import { button, group, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { openSheet } from "../core/sheet.js";
import { newId, remember } from "../core/storage.js";
import { digitKeys } from "./digits.js";
import { passButtons } from "./passes.js";
import {
  PIPS_IN_SET,
  breaksTheStreak,
  handLabel,
  onlyTheWinnerMatters,
  pointsOf,
  premioOf,
} from "./payout.js";
import { hasPlayerNames, inPairs, nameOf, seatsOf, sidesOf } from "./sides.js";
import { askWhoIsPaid, tieRule } from "./tie.js";
import { asWritten, lineToWrite } from "./unsent.js";

const NO_BONUS = { capicua: false, chuchazo: false, touched: false };

// A new hand. It notes the revision now, so that a hand which another phone enters meanwhile is not doubled.
/** @param {Match} match */
function blankDraft(match, winner, line = {}) {
  return {
    ...lineToWrite(match),
    ...line,
    id: newId(),
    winner,
    pips: "",
    ending: winner ? "domino" : "tranque",
  };
}

// Whether a tap on the winner enters the hand. Not where the keypad has individual players' pass buttons.
/** @param {Match} match */
export const takesOneTap = (match) =>
  onlyTheWinnerMatters(match.rules) &&
  !match.touched.length &&
  (inPairs(match) || !(match.rules.all_pass || match.rules.opening_pass || match.rules.opening_pass_mixed));

// `winner` is null for a tie.
/** @param {Match} match */
export function typeHand(match, winner) {
  (takesOneTap(match) ? send : openKeypad)(match, blankDraft(match, winner));
}

// For a hand whose winner has not been named yet.
/** @param {Match} match */
export function askForHand(match, line) {
  openKeypad(match, blankDraft(match, sidesOf(match)[0], line));
}

/** @param {Match} match */
function labelFor(match, draft, isReady = true) {
  const { rules } = match;
  const ahead = asWritten(match);
  const isEarlier = draft.event || draft.fills;
  const premio = draft.premio ?? (draft.fills ? premioOf(match, draft.number) : ahead.premio);
  // An earlier hand's points are not predicted under a streak, as they depend on its place in it.
  const isKnown = isReady && !(rules.streak && isEarlier);
  const points = isKnown ? pointsOf({ ...draft, points: Number(draft.pips) }, rules, premio) : null;
  return handLabel(match, draft.winner, points, !isEarlier && breaksTheStreak(ahead, draft));
}

/** @param {Match} match */
function send(match, draft) {
  const { id, seen, fills, number, event, winner, ending, capicua, chuchazo, touched, leader } = draft;
  const points = winner ? Number(draft.pips) : 0;
  const hand = { id, seen, winner, ending, capicua, chuchazo, touched, leader, points };
  if (event) write(match, `hands/${number}`, { ...hand, event }, labelFor(match, draft));
  else write(match, "hands", { ...hand, number, fills }, labelFor(match, draft));
}

/** @param {Match} match */
export function correctHand(match, line) {
  const { number, event, winner, ending, capicua, chuchazo, touched, leader } = line;
  const pips = winner ? String(line.pips) : "";
  const premio = line.sum.premio ?? 0;
  openKeypad(match, {
    match: match.id,
    id: newId(),
    seen: match.revision,
    number,
    event,
    winner,
    pips,
    ending,
    capicua,
    chuchazo,
    touched,
    leader,
    premio,
  });
}

/** @param {Match} match */
export function openKeypad(match, draft) {
  const { rules } = match;
  const ahead = asWritten(match);
  const openHands = draft.event ? [] : ahead.questions.filter((one) => one.number);
  const needsPips = rules.worth !== "one";
  const title = () => t(draft.event ? "correctHand" : "handNumber", draft.number);
  const sheet = openSheet(title(), { onclose: () => remember("keypad", null) });
  const winners = h("div", {
    class: `choices ${sidesOf(match).length === 3 ? "three" : ""}`,
    role: "group",
    "aria-label": t("whoWon"),
  });
  const lines = h("div", { class: "choices", role: "group", "aria-label": t("whichHand") });
  const extras = h("div", { class: "stack keypad" });
  const foot = h("div", { class: "stack keypad" });

  const tooMany = () => Number(draft.pips) > PIPS_IN_SET[rules.set];
  const ready = () => !(draft.winner && needsPips) || draft.touched || (draft.pips !== "" && !tooMany());

  function set(changes) {
    Object.assign(draft, changes);
    draft.tied &&= draft.ending === "tranque" && ("tied" in changes || !("winner" in changes));
    remember("keypad", draft);
    amount.value = draft.pips;
    amount.dataset.side = draft.winner ?? "";
    sheet.dialog.querySelector("h2").textContent = title();
    redraw(lines, lineButtons());
    redraw(winners, sidesOf(match).map(winnerButton));
    redraw(
      extras,
      draft.tied && h("p", { class: "soft" }, tieRule(match)),
      h("div", { class: "row toggles" }, toggles()),
      leaders(),
      !draft.event && !inPairs(match) && draft.winner && passButtons(match, draft.winner, sheet.close),
    );
    const label = labelFor(match, draft, ready());
    redraw(
      foot,
      tooMany() && h("div", { role: "alert" }, warning(t("tooManyPips", PIPS_IN_SET[rules.set], rules.set))),
      button(label, submit, { look: "primary", disabled: !ready(), "data-key": "done" }),
    );
  }

  function submit() {
    send(match, draft);
    sheet.close();
  }

  function lineButtons() {
    const choice = ({ number, event: fills }) =>
      button(t(fills ? "openHand" : "newHand", number), () => set({ number, fills }), {
        "aria-pressed": fills === draft.fills,
      });
    return [...openHands, { number: ahead.next_hand, event: undefined }].map(choice);
  }

  // Where a tie pays somebody it is a tranque like another, with its pips.
  async function paidTie() {
    const winner = await askWhoIsPaid(match, !(draft.event || draft.fills) && ahead.opener);
    if (winner) set({ ...NO_BONUS, winner, tied: true, ending: "tranque", leader: null });
  }

  function winnerButton(side) {
    const choose = () => set({ winner: side, leader: side === draft.winner ? draft.leader : null });
    return button(h("span", { class: "clipped" }, nameOf(match, side)), choose, {
      "data-side": side,
      "aria-pressed": side === draft.winner,
    });
  }

  function toggles() {
    const blocked = draft.ending === "tranque";
    const flag = (name) =>
      button(t("flags")[name], () => set({ [name]: !draft[name], ending: "domino" }), {
        look: "tick",
        "aria-pressed": Boolean(draft[name]),
        disabled: !draft.winner,
      });
    return [
      rules.capicua !== 0 && flag("capicua"),
      button(t("flags").tranque, () => set({ ...NO_BONUS, ending: blocked ? "domino" : "tranque" }), {
        look: "tick",
        "aria-pressed": blocked,
        disabled: !draft.winner,
      }),
      !needsPips && button(t("tie"), onTie, { look: "tick", "aria-pressed": !draft.winner }),
      rules.chuchazo > 0 && flag("chuchazo"),
      (match.touched.length > 0 || draft.touched) && flag("touched"),
    ];
  }

  function leaders() {
    if (!(draft.winner && inPairs(match) && hasPlayerNames(match) && rules.next_opener === "winner"))
      return null;
    const choose = (seat) => () => set({ leader: draft.leader === seat ? null : seat });
    const seats = seatsOf(draft.winner).map((seat) =>
      button(h("span", { class: "clipped" }, nameOf(match, seat)), choose(seat), {
        "aria-pressed": draft.leader === seat,
      }),
    );
    return group(
      t(draft.ending === "tranque" ? "whoHadLess" : "whoWentOut"),
      h("div", { class: "choices" }, seats),
    );
  }

  const tie = () => set({ ...NO_BONUS, winner: null, pips: "", ending: "tranque", leader: null });
  const onTie = rules.tie === "nobody" ? tie : paidTie;
  const { amount, keys } = digitKeys(sheet, {
    digits: draft.pips,
    isReplaced: Boolean(draft.event),
    placeholder: t(rules.count === "all" ? "allPips" : "losersPips"),
    corner: button(t("tie"), onTie, { look: "word" }),
    onChange: (pips) => set({ pips }),
  });
  sheet.show(
    h(
      "div",
      { class: "stack keypad" },
      openHands.length > 0 && lines,
      winners,
      needsPips && [amount, keys],
      extras,
    ),
    foot,
  );
  set({});
  amount.select();
}
