// The table itself: a hand in play, its count, the wait for the next, or the score where no camera is.
import { h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { board, victory, whoOpens } from "../match/board.js";
import { callCard, callTo } from "../match/calls.js";
import { linesOf } from "../match/pad.js";
import { hasCamera, nameOf } from "../match/sides.js";
import { asShown, asWritten } from "../match/unsent.js";
import { standings } from "../train/standing.js";
import { ends, lyingChain } from "./chain.js";
import { handCount } from "./count.js";
import { faceDown } from "./emblems.js";
import { seats } from "./seats.js";
import { age, lasts } from "./timing.js";
import { trainStage } from "./train.js";

const COVERED_MS = 4000; // how long a vanished chain is still drawn: an arm can hide a short one

let [lastSeen, seenIn] = [null, null];

// The camera's state to draw. A chain that is covered for a moment stays, so no old count flashes up.
/** @param {TableState["camera"]} camera */
function steadied({ state, play, count }, tableNumber) {
  if (tableNumber !== seenIn) [lastSeen, seenIn] = [null, tableNumber];
  const gone = age("covered", Boolean(play));
  const isLive = state === "watching" || state === "ended";
  if (isLive && !play && lastSeen && lasts(gone, COVERED_MS)) return { play: lastSeen, count: null };
  lastSeen = isLive && !count ? play : null;
  return { play: isLive ? play : null, count };
}

// The totals, with any hands that this phone cannot send, as its pad shows those too.
/** @param {Match} match */
export function totals(match) {
  const shown = asShown(match);
  if (match.rules.lowest_wins) return standings(shown, asWritten(match), { ranked: true });
  return board(shown, { isUnsent: shown.isUnsent });
}

// The pad's last line, unless the desk has put another result in place of the pad's.
/** @param {Match} match */
function latestLine(match) {
  const line = linesOf(match)
    .filter((one) => one.counted)
    .pop();
  return line && !match.overruled && h("p", { class: "latest" }, said(line.explanation));
}

/** @param {Match} match */
function nextHand(match) {
  if (match.winner) return [victory(match), latestLine(match)];
  return [
    h("h2", {}, t("handNumber", match.next_hand)),
    h("p", { class: "opens" }, whoOpens(match)),
    match.shuffler && h("p", {}, t("shuffles", nameOf(match, match.shuffler))),
    latestLine(match),
  ];
}

/**
 * `hasScore`, `hasVictory` and `hasCall` say that these are on the table, which has nothing else to show.
 * @param {Match} match
 * @param {TableState["camera"]} camera
 * @param {string[]} [parts] The overlay's, which leaves the table empty between hands.
 */
export function stage(match, camera, parts) {
  if (match.rules.lowest_wins && !parts)
    return { element: trainStage(match), hasScore: true, hasVictory: true, hasCall: false };
  if (!hasCamera(match)) camera = { state: "off", count: camera.count };
  const shows = (part) => !parts || parts.includes(part);
  const { play, count: finished } = steadied(camera, match.table);
  const count = finished && shows("count") && handCount(match, finished);
  const watched = Boolean(play) || camera.state === "watching";
  const call = !(play || parts || camera.demo) && callCard(callTo(match.table));
  const hasScore = !(watched || count || parts || call);
  const middle = call
    ? [match.winner && victory(match), call]
    : [hasScore ? totals(match) : faceDown(), nextHand(match)];
  const between = !(play || parts) && h("div", { class: "between" }, middle);
  const opener = match.winner ? null : match.opener;
  const seated = watched && !(count || call) && shows("seats");
  const element = h(
    "div",
    { class: `stage ${seated ? "seated" : ""}` },
    h("div", { class: "middle" }, count || between || (play && shows("chain") && lyingChain(play))),
    seated && seats(match, play, opener),
    play && !count && shows("ends") && ends(play),
  );
  return { element, hasScore, hasVictory: Boolean(between && !count), hasCall: Boolean(call && !count) };
}
