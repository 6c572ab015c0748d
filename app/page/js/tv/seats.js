// The players round the table: whose turn it is, how many tiles each holds, and a pass.
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { inPairs, nameOf, seatsAt, sideOf } from "../match/sides.js";
import { sinceTheMove } from "./chain.js";
import { begun, lasts } from "./timing.js";

const PASS_MS = 4000; // how long a pass is shown: briefly, so that it is no aid to the players' memory
const MOST_DRAWN = 10; // of a hand's tiles: the number beside them says the rest

// Where two or three players were last seen to sit, so that they stay there between hands.
let seated = { match: null, chairs: {} };

/**
 * @param {Match} match
 * @param {Schemas["HandInPlay"]} [play]
 * @param {string} [opener] Whom to mark while no hand is in play.
 */
export function seats(match, play, opener) {
  if (play?.chairs || seated.match !== match.id) seated = { match: match.id, chairs: play?.chairs ?? {} };
  const aged = play ? sinceTheMove(play) : 0;
  /** @type {string[]} */
  const passed = play?.passed.length && lasts(aged, PASS_MS) ? play.passed : [];
  return seatsAt(match).map((seat) => {
    const [side, held] = [sideOf(match, seat), play?.held[seat]];
    const hasTurn = seat === (play ? play.turn : opener);
    const flag = passed.includes(seat)
      ? h("span", { class: "flag pass", ...begun(aged) }, t("hasPassed"))
      : hasTurn && h("span", { class: "flag" }, t(play ? "toPlay" : "toOpen"));
    return h(
      "div",
      { class: `player ${seated.chairs[seat] ?? seat} ${hasTurn ? "turn" : ""}`, "data-side": side },
      h(
        "div",
        { class: "who" },
        h("b", { class: "clipped" }, nameOf(match, seat)),
        inPairs(match) && !match.names[seat] && h("small", { class: "clipped" }, nameOf(match, side)),
      ),
      held !== undefined && rack(held),
      flag,
    );
  });
}

const rack = (held) =>
  h(
    "div",
    { class: `rack ${held > 7 ? "many" : ""}`, role: "img", "aria-label": t("tilesHeld", held) },
    h(
      "span",
      {},
      Array.from({ length: Math.min(held, MOST_DRAWN) }, () => h("i")),
    ),
    h("b", {}, held),
  );
