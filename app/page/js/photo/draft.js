// A hand under review: its photos, tiles and doubts, and what people have said about it.
import { t } from "../core/language.js";
import { newId } from "../core/storage.js";
import { SEATS, sideAfter } from "../match/sides.js";
import { lineToWrite } from "../match/unsent.js";
import { isAmong, sameTile } from "./tile.js";

// Doubts that the draft does not keep, as the server finds them again each time that it scores the tiles.
const FOUND_BY_SCORING = ["tile_twice", "bad_joint"];

export const MOST_PHOTOS = 6;

export const noTiles = () => ({ photos: [], tiles: [], links: [], doubts: [] });

/** @param {Match} match */
export const newDraft = (match) => ({ ...lineToWrite(match), id: newId(), ...noTiles(), said: {} });

// A tile that an earlier photo showed too is counted once. Returns how many of those there were.
export function addReading(draft, reading) {
  const photo = draft.photos.push({ id: reading.photo, size: reading.size }) - 1;
  const earlier = [...draft.tiles];
  const shown = reading.tiles.map(({ pips }) => pips);
  // A second photo of the same tiles repeats their misreadings, which must not be added as new tiles.
  const isAlike = (read) => read.length === shown.length && read.every((pips) => isAmong(shown, pips));
  const again = (draft.read ??= []).some(isAlike);
  const corrected = draft.read.flat().filter((pips) => !earlier.some((tile) => sameTile(tile.pips, pips)));
  draft.read.push(shown);
  const indices = reading.tiles.map(({ pips, corners }, index) => {
    const known = earlier.find((tile) => sameTile(tile.pips, pips));
    if (known) delete known.unseen;
    if (again || known) return null;
    const place = reading.places[index] === "chain" && draft.links.length ? "played" : reading.places[index];
    return draft.tiles.push({ pips, corners, photo, place }) - 1;
  });
  if (!draft.links.length && reading.places.includes("chain")) {
    draft.links = reading.links
      .map((link) => ({ ...link, tile: indices[link.tile] }))
      .filter((link) => link.tile !== null);
  }
  draft.doubts = draft.doubts.filter((doubt) => doubt.reason !== "no_tiles");
  for (const doubt of reading.doubts.filter(({ reason }) => !FOUND_BY_SCORING.includes(reason))) {
    draft.doubts.push({ ...doubt, photo, tile: indices[doubt.tile] ?? null });
  }
  for (const tile of indices.filter(
    (index) => index !== null && isAmong(corrected, draft.tiles[index].pips),
  )) {
    const message = t("correctedBefore", draft.tiles[tile].pips.join("-"));
    draft.doubts.push({ reason: "corrected_before", message, message_es: message, photo, tile });
  }
  return indices.filter((index) => index === null).length;
}

// Somebody has looked at the tile, so the camera's doubts about it are settled.
export function changeTile(draft, tile, change) {
  const index = draft.tiles.indexOf(tile);
  draft.doubts = draft.doubts.filter((doubt) => doubt.tile !== index && doubt.reason !== "no_tiles");
  draft.corrected ||= change === "remove" || String(change.pips) !== String(tile?.pips);
  if (!tile) return void draft.tiles.push(change);
  if (change !== "remove") return void delete Object.assign(tile, change).unseen;
  draft.tiles.splice(index, 1);
  draft.links = draft.links.filter((link) => link.tile !== index);
  for (const pointer of [...draft.links, ...draft.doubts]) if (pointer.tile > index) pointer.tile -= 1;
}

// The photo was taken from the next seat round, so every hand changes sides.
/** @param {Match} match */
export function turnTable(match, draft) {
  const next = (side) => sideAfter(match, side);
  for (const tile of draft.tiles) if (SEATS.includes(tile.place)) tile.place = next(tile.place);
  for (const move of draft.moves ?? []) move.seat = next(move.seat);
  const { winner, opener, ending } = draft.said;
  draft.said = {
    ...(draft.proposal && { winner: next(winner), opener: next(opener), ending }),
    capicua: draft.said.capicua,
    last_tile: draft.said.last_tile,
    last: next(draft.said.last),
  };
  draft.seatsKnown = false;
}

export function evidenceOf({ photos, tiles, links, moves, corrected }) {
  return { photos, tiles, links, moves, corrected };
}
