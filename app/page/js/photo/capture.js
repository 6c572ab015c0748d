// From the camera or the gallery to a hand under review.
import { ApiError, reporting } from "../core/api.js";
import { chooseFile } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { SEATS, hasPlayerNames, inPairs, seatsOf, sideOptions, sidesOf } from "../match/sides.js";
import { newDraft } from "./draft.js";
import { openReview } from "./review.js";
import { CAMERA, readInto } from "./upload.js";

const GALLERY = { accept: "image/*,.heic,.heif" };

// `matchFor` is asked after the photo is chosen, as a browser opens its camera only straight from a tap.
const fromSource = (source) =>
  reporting(async (matchFor) => {
    const file = await chooseFile(source);
    await review(await matchFor(), file);
  });

export const takePhoto = fromSource(CAMERA);
export const pickPhoto = fromSource(GALLERY);

export const trySample = reporting(async (match) => {
  const response = await fetch(`/api/sample?set=${match.rules.set}`).catch(() => null);
  if (!response?.ok) throw new ApiError(0);
  await review(match, await response.blob(), true);
});

/** @param {Match} match */
async function review(match, file, sample = false) {
  const draft = newDraft(match);
  const holder = sample ? "south" : await holderOf(match);
  if (!holder) return;
  Object.assign(draft, { sample, bottom: seatsOf(holder)[0], seatsKnown: !sample && SEATS.includes(holder) });
  if (await readInto(draft, match, file)) openReview(match, draft);
}

// Asked once, and again only when other people sit down.
/** @param {Match} match */
async function holderOf(match) {
  const company = JSON.stringify([match.rules.sides, Object.entries(match.names).sort()]);
  if (recall("holder")?.company === company) return recall("holder").side;
  const sides = inPairs(match) && !hasPlayerNames(match) ? sidesOf(match) : SEATS;
  const side = await ask(t("whosePhone"), sideOptions(match, sides), { hint: t("whosePhoneHint") });
  if (side) remember("holder", { company, side });
  return side;
}
