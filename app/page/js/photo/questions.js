// What is uncertain about a hand, each with the taps that settle it.
import { button, h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { seatsAt, sideOptions, sidesOf } from "../match/sides.js";
import { drawTile, sameTile } from "./tile.js";

/** @param {Match} match */
export function answersTo(reason, match, chain) {
  const lastTiles = [chain[0], chain.at(-1)]
    .filter(Boolean)
    .map((value) => ({ label: drawTile(value), value }));
  return {
    need_winner: ["winner", sideOptions(match, sidesOf(match))],
    need_opener: ["opener", sideOptions(match, sidesOf(match))],
    need_blocker: ["last", sideOptions(match, seatsAt(match))],
    need_last_tile: ["last_tile", lastTiles],
    need_seats: [
      "people_moved",
      [
        { label: t("peopleMoved"), value: true },
        { label: t("setUpWasWrong"), value: false },
      ],
    ],
    need_capicua: [
      "capicua",
      [
        { label: t("yes"), value: true },
        { label: t("no"), value: false },
      ],
    ],
  }[reason];
}

export const isQuestion = (doubt) => doubt.reason.startsWith("need_");

/** @param {Match} match */
export function questions(match, draft, result, { onSay, onTile, onDismiss }) {
  const ofResult = result.doubts.map((doubt) => {
    const [key, options] = answersTo(doubt.reason, match, result.chain?.tiles ?? []) ?? [];
    const answers = options?.map(({ label, value, ...props }) =>
      button(label, () => onSay({ [key]: value }), props),
    );
    return warning(said(doubt), answers && h("div", { class: "choices" }, answers));
  });
  return { ofResult, ofCamera: cameraQuestions(draft, { onTile, onDismiss }) };
}

export function cameraQuestions(draft, { onTile, onDismiss }) {
  return draft.doubts.map((doubt) => {
    const look =
      doubt.tile === null
        ? doubt.at && button(t("addTile"), () => onTile())
        : button(t("look"), () => onTile(draft.tiles[doubt.tile]));
    return warning(
      said(doubt),
      doubt.reason !== "no_tiles" &&
        h(
          "div",
          { class: "row even" },
          look,
          button(t("itIsFine"), () => onDismiss(doubt)),
        ),
    );
  });
}

export const repeatedTiles = ({ tiles }) =>
  tiles.filter((tile) => tiles.some((other) => other !== tile && sameTile(other.pips, tile.pips)));

export function doubtfulTiles(draft) {
  const repeated = repeatedTiles(draft);
  return draft.tiles.filter(
    (tile, index) => repeated.includes(tile) || draft.doubts.some((doubt) => doubt.tile === index),
  );
}

// The places to ring on the photos.
export const ringsOf = (draft) => [
  ...draft.doubts.filter((doubt) => doubt.tile === null),
  ...doubtfulTiles(draft)
    .filter((tile) => tile.corners)
    .map((tile) => ({ photo: tile.photo, at: tile.corners[0], tile })),
];
