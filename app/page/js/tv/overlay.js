// The television's parts on a clear background, late by as much as the stream is.
import { timeLeft, timeText } from "../core/countdown.js";
import { h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { board, victory } from "../match/board.js";
import { isTimed } from "../match/clock.js";
import { pad } from "../match/pad.js";
import { opening, standings } from "../train/standing.js";
import { MOST_DELAY, PARTS, readAddress } from "./address.js";
import { overlayControls } from "./controls.js";
import { delayed } from "./delay.js";
import { stage } from "./stage.js";
import { status } from "./television.js";
import { redrawIn } from "./timing.js";

const { parts, delay, wrong } = readAddress(location.search);
const hold = delayed(1000 * delay);

// The match's clock, as late as the rest of the overlay. `clockFace` would show the present.
/** @param {Match} match */
function lateClock({ clock, rules }, aged) {
  const left = timeLeft(rules.minutes, clock, aged);
  if (clock.running && left) redrawIn(1000 * (left - Math.ceil(left) + 1));
  return h("span", { class: "late-clock", role: "timer" }, timeText(left));
}

function content({ match, camera, number, event }, aged) {
  const shows = (part) => parts.includes(part);
  const rail = [
    shows("status") && event && h("p", { class: "event" }, event),
    shows("status") && status(match, isTimed(match) && lateClock(match, aged), number),
    shows("status") && match.rules.lowest_wins && opening(match),
    shows("score") && (match.rules.lowest_wins ? standings(match, match, { ranked: true }) : board(match)),
    shows("score") && match.winner && victory(match),
    shows("pad") && match.hands.length > 0 && pad(match),
  ];
  const hasRail = ["status", "score", "pad"].some(shows);
  return [hasRail && h("div", { class: "rail" }, rail), stage(match, camera, parts).element];
}

// Shown instead of the play when the address is wrong, so that a mistyped delay gives nothing away.
const refusal = () =>
  warning(
    wrong.part ? t("noSuchPart", wrong.part, PARTS.join(", ")) : t("badDelay", wrong.delay, MOST_DELAY),
  );

// It shows this page's own table, or the table of that `number` with the name of its `event`.
/** @param {Match} match */
export function overlay(match, { camera = table.camera, number = null, event = "" } = {}) {
  const { state, aged, wait } = hold({ match, camera, number, event }, performance.now());
  redrawIn(wait);
  return h(
    "div",
    { class: "tv overlay" },
    h("h1", { class: "unseen" }, t("score")),
    wrong ? refusal() : state?.match && content(state, aged),
    overlayControls(),
  );
}
