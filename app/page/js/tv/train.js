// Mexican Train on the felt: the double that opens, whom the hand waits for, and the whole pad.
import { h } from "../core/dom.js";
import { victory } from "../match/board.js";
import { roundsPad } from "../match/rounds-pad.js";
import { asWritten } from "../match/unsent.js";
import { opening, waitingFor } from "../train/standing.js";

const MOST_NAMED = 4;

/** @param {Match} match */
export function trainStage(match) {
  const ahead = asWritten(match);
  const heading = match.winner ? victory(match) : [opening(ahead), waitingFor(ahead, MOST_NAMED)];
  return h(
    "div",
    { class: "stage train" },
    h("div", { class: "heading" }, heading),
    roundsPad(match, { whole: true }),
  );
}
