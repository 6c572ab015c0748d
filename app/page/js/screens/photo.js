// From the camera or the gallery to the review that the match's game has.
import { reporting } from "../core/api.js";
import { chooseFile } from "../core/dom.js";
import { reviewPhoto } from "../photo/capture.js";
import { CAMERA, GALLERY } from "../photo/upload.js";
import { readLeftovers } from "../train/photo.js";
import { ownEntry } from "../train/player.js";

// `matchFor` is asked after the photo is chosen, as a browser opens its camera only straight from a tap.
const fromSource = (source) =>
  reporting(async (matchFor) => {
    const file = await chooseFile(source);
    const match = await matchFor();
    if (!match.rules.lowest_wins) return reviewPhoto(match, file);
    const entry = await ownEntry(match);
    if (entry) await readLeftovers(match, entry, file);
  });

export const takePhoto = fromSource(CAMERA);
export const pickPhoto = fromSource(GALLERY);
