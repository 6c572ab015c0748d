// The demo's own match, which nobody writes in and the history never holds.
import { liveChain } from "../camera/chain.js";
import { waitingResult } from "../camera/waiting.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { board, victory } from "../match/board.js";
import { pad } from "../match/pad.js";

export const demoScreen = (camera) =>
  h(
    "div",
    { class: "match" },
    h("h1", { class: "unseen" }, t("sources").demo),
    h(
      "div",
      { class: "scores" },
      board(camera.demo),
      camera.demo.winner && victory(camera.demo),
      waitingResult(camera.demo, camera, true) ?? liveChain(camera),
    ),
    pad(camera.demo, { whenEmpty: h("p", { class: "first-steps soft" }, t("demoHint")) }),
  );
