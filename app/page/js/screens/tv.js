// Only the score, as large as the screen allows.
import { liveChain } from "../camera/chain.js";
import { speechSwitch } from "../camera/speech.js";
import { waitingResult } from "../camera/waiting.js";
import { button, h, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";
import { board, salida, tally, victory } from "../match/board.js";
import { clockFace, isTimed, timeIsUp } from "../match/clock.js";
import { linesOf, pad } from "../match/pad.js";
import { firstQuestion } from "../match/questions.js";

/** @param {Match} match */
export function tvScreen(match) {
  const root = document.documentElement;
  const enlarge =
    !document.fullscreenElement &&
    root.requestFullscreen &&
    button(t("fullScreen"), () => root.requestFullscreen(), { look: "quiet", icon: "screen" });
  const speech = !document.fullscreenElement && speechSwitch();
  const leave =
    !document.fullscreenElement &&
    h("a", { class: "button quiet", href: table.hasKey ? "/" : "/#/join" }, t("keepScore"));
  return h(
    "div",
    { class: "tv" },
    h("div", { class: "stage" }, match ? stage(match) : h("h1", { class: "idle" }, t("noMatchYet"))),
    h(
      "div",
      { class: "under" },
      (!table.camera.demo && tally()) || h("span"),
      h("div", { class: "row" }, leave, speech, enlarge),
    ),
  );
}

/** @param {Match} match */
function stage(match) {
  const latest = linesOf(match)
    .filter((line) => line.counted)
    .at(-1);
  const counting = [table.camera.waiting, table.camera.entering].find((one) => one?.countdown);
  return [
    h(
      "div",
      { class: "scores" },
      h("h1", { class: "unseen" }, t("score")),
      board(match),
      match.winner
        ? victory(match)
        : h("div", { class: "status" }, salida(match), isTimed(match) && clockFace()),
      timeIsUp(match) && warning(t("lastHand")),
      // There is room for one card, and a countdown cannot wait.
      (counting ? null : firstQuestion(match, false)) ??
        waitingResult(match, counting ? { waiting: counting } : table.camera, false) ??
        (table.camera.chain
          ? liveChain(table.camera)
          : latest && h("p", { class: "latest" }, said(latest.explanation))),
    ),
    pad(match, { whenEmpty: h("p", { class: "first-steps soft" }, t("noHandsYet")) }),
  ];
}
