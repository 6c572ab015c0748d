// A player's matches, and what their moves say.
import { ApiError, get } from "../core/api.js";
import { h, redraw, warning } from "../core/dom.js";
import { dateText, t } from "../core/language.js";
import { table } from "../core/table.js";
import { nameOf, presetName, sidesOf, withMinus } from "../match/sides.js";
import { pointsText } from "../replay/coaching.js";
import { openReplayAt } from "../replay/replay.js";
import { replayAddress } from "../replay/take-home.js";

const PAUSE_MS = 2000;

/** @param {Schemas["MoveFigures"]} figures */
function figureCards(figures) {
  const { hands, pending, enough_hands: enough, loss, margin } = figures;
  const studying = pending > 0 && h("p", { class: "soft", role: "status" }, t("handsToStudy", pending));
  if (!hands) return studying || h("p", { class: "card soft" }, t("noMovesKnown"));
  const fact = (figure, label) => h("li", { class: "card" }, h("b", {}, figure), label);
  const isFew = hands + pending < enough;
  return [
    isFew && warning(t("tooFewHands", hands + pending, enough)),
    studying,
    h(
      "ul",
      { class: "choices facts" },
      fact(loss === null ? "–" : pointsText(loss), t("givenAway", margin && pointsText(margin))),
      fact(pointsText(figures.passes_forced / hands), t("passesForced")),
      fact(t("outOf", figures.won_opening, figures.opened), t("wonOpening")),
      fact(t("outOf", figures.won - figures.won_opening, hands - figures.opened), t("wonOtherwise")),
      fact(figures.fine_moves, t("fineMoves")),
      fact(figures.mistakes, t("clearMistakes")),
    ),
    h("p", { class: "soft" }, t("figuresFrom", hands, figures.decisions)),
  ];
}

/** @param {Schemas["OwnMatch"]} match */
function matchCard(match) {
  const line = (side) => {
    const look = match.winners.includes(side) ? "won" : "";
    return [
      h("span", { class: `who ${look}` }, h("span", { class: "clipped" }, nameOf(match, side))),
      h("span", { class: look }, withMinus(match.score[side])),
    ];
  };
  const replay = (number) => {
    const onclick = (event) => {
      event.preventDefault();
      openReplayAt(match.id, number);
    };
    const link = {
      class: "button",
      href: replayAddress(match.id, number),
      "aria-label": t("replayOf", number),
      onclick,
    };
    return h("a", link, number);
  };
  // The players' link alone opens no match.
  const replays = table.isOrganiser || table.keys.length ? match.replays : [];
  const notes = [
    t(match.winners.includes(match.side) ? "matchWon" : "matchLost"),
    dateText(match.started_at),
    presetName(match.preset),
    match.lowest_wins && t("lowestWins"),
  ];
  return h(
    "li",
    { class: "card past" },
    sidesOf(match).map(line),
    h("span", { class: "soft" }, notes.filter(Boolean).join(" · ")),
    replays.length > 0 && h("div", { class: "row replays" }, t("replaysByHand"), replays.map(replay)),
  );
}

// It fills itself, and again until the coach has studied every hand or the page is left.
export function playersMoves(path) {
  const [figures, matches] = [h("div", { class: "stack" }), h("ul", { class: "stack" })];
  async function fill() {
    try {
      /** @type {Schemas["PlayersMoves"]} */
      const answer = await get(path);
      redraw(figures, figureCards(answer.figures));
      if (!matches.children.length) redraw(matches, answer.matches.map(matchCard));
      if (answer.figures.pending) setTimeout(() => figures.isConnected && fill(), PAUSE_MS);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      redraw(figures, warning(error.message));
    }
  }
  fill();
  return {
    figures: [h("h2", {}, t("whatMovesSay")), figures],
    matches: [h("h2", {}, t("latestMatches")), matches],
  };
}
