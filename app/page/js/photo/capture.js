// From the camera or the gallery to a hand under review.
import { ApiError, reporting } from "../core/api.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { mayStartCubano, startCubano } from "../match/cubano.js";
import { SEATS, hasPlayerNames, inPairs, seatsAt, seatsOf, sideOptions, sidesOf } from "../match/sides.js";
import { newDraft } from "./draft.js";
import { openReview } from "./review.js";
import { readInto } from "./upload.js";

// The sample is a table of four.
export const hasSample = (rules) => rules.players === 4 && !rules.lowest_wins;

export const trySample = reporting(async (match) => {
  const response = await fetch(`/api/sample?set=${match.rules.set}`).catch(() => null);
  if (!response?.ok) throw new ApiError(0);
  await reviewPhoto(match, await response.blob(), true);
});

/** @param {Match} match */
export async function reviewPhoto(match, file, sample = false) {
  const draft = newDraft(match);
  const holder = sample ? "south" : await holderOf(match);
  if (!holder) return;
  Object.assign(draft, { sample, bottom: seatsOf(holder)[0], seatsKnown: !sample && SEATS.includes(holder) });
  if (!(await readInto(draft, match, file))) return;
  if (await prefersCubano(match, draft)) await reviewPhoto(await startCubano(match), file);
  else openReview(match, draft);
}

// Offers Cubano, once a match, if two tiles or more have too many pips. One is more likely a misreading.
/** @param {Match} match */
async function prefersCubano(match, draft) {
  const beyond = draft.doubts.filter(({ reason }) => reason === "beyond_the_set").length;
  if (beyond < 2 || !mayStartCubano(match) || recall("keepsTheRules") === match.id) return false;
  const hint = [t("largerSet"), match.hands.length > 0 && t("unfinishedStays")].filter(Boolean).join(" ");
  const options = [
    { label: t("playCubano"), value: true, look: "primary" },
    { label: t("keepTheRules"), value: false },
  ];
  const wanted = await ask(t("remarks").set, options, { hint });
  if (!wanted) remember("keepsTheRules", match.id);
  return wanted;
}

// The side of whoever holds this phone. It is asked again only when the players change.
/** @param {Match} match */
async function holderOf(match) {
  const company = JSON.stringify([sidesOf(match), Object.entries(match.names).sort()]);
  if (recall("holder")?.company === company) return recall("holder").side;
  const sides = inPairs(match) && !hasPlayerNames(match) ? sidesOf(match) : seatsAt(match);
  const side = await ask(t("whosePhone"), sideOptions(match, sides), { hint: t("whosePhoneHint") });
  if (side) remember("holder", { company, side });
  return side;
}
