// The table on one side, and the score with whatever needs saying on the other.
import { waitingResult } from "../camera/waiting.js";
import { h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";
import { tally, victory } from "../match/board.js";
import { callCard, callInWords, callTo, nextUp } from "../match/calls.js";
import { clockFace, isTimed, timeIsUp } from "../match/clock.js";
import { pad } from "../match/pad.js";
import { firstQuestion } from "../match/questions.js";
import { nameOf } from "../match/sides.js";
import { tvControls } from "./controls.js";
import { shortChain } from "./emblems.js";
import { stage, totals } from "./stage.js";

const NEXT_SHOWN = 4;
const CALLS_SHOWN = 3; // how many of the queue's latest calls fit in the rail

const tableName = () => (table.tables?.length > 1 || table.in_tournament) && t("onTable", table.table);

/** @param {Match} match */
export function status(match, clock, number = null) {
  const { lowest_wins: lowestWins, target } = match.rules;
  const notes = [
    !match.winner && !(lowestWins && !match.waiting_for.length) && t("handNumber", match.next_hand),
    lowestWins ? t("lowestWins") : t("playedTo", target),
    match.premio > 0 && !match.winner && t("premioOf", match.premio),
    ...match.touched.map((seat) => t("holdsTouched", nameOf(match, seat))),
  ];
  return h(
    "div",
    { class: "state" },
    h(
      "p",
      {},
      h("b", {}, (number ? t("onTable", number) : tableName()) || "Tranque"),
      h("span", {}, notes.filter(Boolean).join(" · ")),
    ),
    clock,
  );
}

// The one card that the rail shows. A countdown comes first, as it runs out while the others wait.
/** @param {Match} match */
function card(match) {
  const { waiting, entering } = table.camera;
  const counting = [waiting, entering].find((one) => one?.countdown);
  return (
    (counting ? null : firstQuestion(match, false)) ??
    waitingResult(match, { ...table.camera, waiting: counting ?? waiting, entering: null }, false)
  );
}

/** @param {Match} match */
export function television(match) {
  if (!match) {
    const words = t(table.camera.state === "watching" && !table.night ? "watchingTable" : "noMatchYet");
    const lines = [tableName() && h("h2", {}, tableName()), h("p", { class: "opens" }, words)];
    const name = h("h1", { class: "wordmark" }, "Tranque");
    const called = callTo() && [callCard(callTo()), nextUp()];
    const middle = h(
      "div",
      { class: "middle" },
      h("div", { class: "between" }, called || [shortChain(), name, lines]),
    );
    return h("div", { class: "tv idle" }, h("div", { class: "stage" }, middle), tvControls());
  }
  const { element, hasScore, hasVictory, hasCall } = stage(match, table.camera);
  const isTrain = match.rules.lowest_wins;
  const asked = card(match);
  const called = (table.night?.calls ?? []).filter((one) => !(hasCall && one.table === table.table));
  const news = [
    match.winner && !(hasVictory || asked) && victory(match),
    timeIsUp(match) && warning(t("lastHand")),
    asked ?? table.camera.misplays?.slice(0, 1).map((misplay) => warning(said(misplay))),
    !asked && called.slice(-CALLS_SHOWN).map((one) => h("p", { class: "card call" }, callInWords(one))),
  ];
  return h(
    "div",
    { class: "tv" },
    h("h1", { class: "unseen" }, t("score")),
    h(
      "div",
      { class: `rail ${hasScore ? "with-score" : ""}` },
      status(match, isTimed(match) && clockFace()),
      (isTrain || !hasScore) && totals(match),
      h("div", { class: "news" }, news),
      !isTrain && pad(match, { whenEmpty: h("p", { class: "soft" }, t("noHandsYet")) }),
      !(table.camera.demo || asked) && (table.night ? nextUp(NEXT_SHOWN) : tally()),
    ),
    element,
    tvControls(),
  );
}
