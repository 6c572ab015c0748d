// One player's leftovers on their way to the pad: whose they are, and of which hand.
import { h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { ask } from "../core/sheet.js";
import { newId } from "../core/storage.js";
import { table } from "../core/table.js";
import { nameOf, sidesOf, withScore } from "../match/sides.js";
import { asWritten } from "../match/unsent.js";

// Other phones go on writing while a sheet is open.
/** @type {(match: Match) => Match} */
export const latest = (match) =>
  match.id === table.match?.id && table.match.revision >= match.revision ? table.match : match;

// It notes what the pad has now, so that a number which arrives meanwhile is asked about, not replaced.
/** @param {Match} match */
export function entryFor(match, side, number) {
  const { id, revision, rounds } = latest(match);
  return { match: id, id: newId(), seen: revision, side, number, corrects: side in rounds[number - 1].left };
}

// The player's first hand without a number. If the table has not closed the one before, it may be
// a correction instead, so it asks. Resolves with undefined if that is dismissed.
/** @param {Match} match */
export async function nextEntry(match, side) {
  const { rounds, next_hand: inPlay } = asWritten(latest(match));
  const next = rounds.find((round) => !round.left[side]);
  if (next?.number === inPlay) return entryFor(match, side, inPlay);
  const last = next ? rounds[next.number - 2] : rounds.at(-1);
  const options = [
    { label: t("correctHand", last.number), value: last.number },
    next && { label: t("enterHand", next.number, next.double), value: next.number },
  ];
  const title = t("hasAlready", nameOf(match, side), last.left[side].pips, last.number);
  const number = await ask(title, options.filter(Boolean), { layout: "menu" });
  return number && entryFor(match, side, number);
}

// Lists that give the entry to another player or hand. `onChange` gets the new entry.
// `origin` is the number that a correction was opened from, which stays if the entry goes elsewhere.
/** @param {Match} match */
export function entryFields(match, { side, number, origin = null }, onChange) {
  const option = (value, chosen, text) => h("option", { value, selected: value === chosen }, text);
  const onchange = () => onChange(entryFor(match, player.value, Number(hand.value)));
  const player = h(
    "select",
    { onchange, "aria-label": t("player"), "data-side": side },
    sidesOf(match).map((one) => option(one, side, nameOf(match, one))),
  );
  const hand = h(
    "select",
    { onchange, "aria-label": t("hand") },
    match.rounds.map((one) => option(one.number, number, t("handAndDouble", one.number, one.double))),
  );
  const { rounds } = asWritten(latest(match));
  const before = rounds[number - 1].left[side];
  const isMoved = origin && (origin.side !== side || origin.number !== number);
  const stays = isMoved && rounds[origin.number - 1].left[origin.side];
  return [
    h("div", { class: "field whose" }, player, hand),
    before && h("p", { class: "soft" }, t("replaces", before.pips)),
    stays && warning(t("staysOnThePad", nameOf(match, origin.side), stays.pips, origin.number)),
  ];
}

/** @param {Match} match */
export const entryLabel = (match, { side }, pips) => t("enterFor", pips, nameOf(match, side));

// Somebody may have entered this number for the player, and so closed the hand, while they counted.
/** @param {Match} match */
function repeatsTheLast(match, { side, number }, pips) {
  const { rounds } = asWritten(latest(match));
  const isFirstIn = !Object.keys(rounds[number - 1].left).length;
  return isFirstIn && pips > 0 && rounds[number - 2]?.left[side]?.pips === pips;
}

// Resolves with whether the entry is done with.
/** @param {Match} match */
export async function sendEntry(match, entry, pips, evidence) {
  const { id, seen, side, number, corrects } = entry;
  if (repeatsTheLast(match, entry, pips)) {
    const options = [
      { label: t("sameHand"), value: "same" },
      { label: t("enterHand", number, match.rounds[number - 1].double), value: "new" },
    ];
    const answer = await ask(t("hasAlready", nameOf(match, side), pips, number - 1), options, {
      layout: "menu",
    });
    if (answer !== "new") return Boolean(answer);
  }
  const body = { id, seen, left: { [side]: pips }, evidence };
  const label = `${t("handNumber", number)}: ${withScore(nameOf(match, side), pips)}`;
  if (corrects) write(match, `hands/${number}`, body, label);
  else write(match, "hands", { ...body, number }, label);
  return true;
}
