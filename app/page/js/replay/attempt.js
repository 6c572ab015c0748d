// "Try it again": a finished hand from one move on, with the coach in the other three seats.
import { ApiError, post } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { nameOf, sideOf, signed } from "../match/sides.js";
import { drawTile } from "../photo/tile.js";
import { playName } from "./coaching.js";
import { moveInWords } from "./drawing.js";
import { scene } from "./scene.js";

const MOVE_MS = 900;

/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {number} move
 * @param {Schemas["Coaching"]} [coaching]
 */
export function openAttempt(match, replay, move, coaching) {
  const { seat } = replay.moves[move - 1];
  const sheet = openSheet(t("playingAs", nameOf(match, seat)), {
    wide: true,
    onclose: () => removeEventListener("resize", draw),
  });
  const [cloth, foot] = [h("div", { class: "cloth" }), h("div", { class: "stack attempt-foot" })];
  const caption = h("div", { class: "caption", role: "status" });
  const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? MOVE_MS / 3 : MOVE_MS;
  /** @type {Schemas["AttemptView"]} */
  let made = null;
  let [shown, step, busy] = [replay, move - 1, true];

  function draw() {
    const aspect = cloth.clientWidth / cloth.clientHeight || 1;
    const isOver = !busy && made.lead !== null;
    const turn = busy || isOver ? null : seat;
    redraw(cloth, scene(match, shown, step, { aspect, seat, turn, open: isOver }));
    const latest = step > 0 && moveInWords(match, shown, step);
    const real = coaching?.outlook.at(-1)?.[sideOf(match, seat)];
    const lines = isOver
      ? [
          made.explanation && said(made.explanation),
          t("thisTime", signed(made.lead), real === undefined ? "" : signed(Math.round(real))),
        ]
      : busy
        ? [latest, ""]
        : [t("yourTurn"), latest];
    redraw(caption, h("b", { class: "move" }, lines[0]), h("span", { class: "soft" }, lines[1]));
  }

  function offer() {
    const option = (one) => {
      const name = playName(one, made.options);
      const words = name.includes(" ") && h("small", {}, t("onEnd", one.end));
      return button([drawTile(one.tile), words], () => play([...made.plays, one]), {
        "aria-label": t("playTile", name),
      });
    };
    const again = button(t("onceMore"), () => play([]), { look: "primary", icon: "again" });
    redraw(foot, made.options.length ? h("div", { class: "row options" }, made.options.map(option)) : again);
  }

  async function play(plays) {
    busy = true;
    redraw(foot, h("p", { class: "soft" }, t("coachThinks")));
    try {
      let attempt = null;
      while (!attempt && sheet.dialog.isConnected)
        ({ attempt } = await post(`/api/matches/${match.id}/hands/${replay.number}/attempt`, {
          move,
          plays,
        }));
      if (!attempt) return;
      made = attempt;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return redraw(
        foot,
        warning(error.message),
        button(t("tryAgain"), () => play(plays)),
      );
    }
    shown = { ...replay, ...made, unseen: [] };
    step = plays.length ? step + 1 : made.moves.length;
    for (; step < made.moves.length && sheet.dialog.isConnected; step++) {
      draw();
      await new Promise((resolve) => setTimeout(resolve, pace));
    }
    busy = false;
    draw();
    offer();
  }

  sheet.dialog.classList.add("replaying");
  sheet.show(h("div", { class: "replay attempt" }, cloth, caption), foot);
  addEventListener("resize", draw);
  draw();
  play([]);
}
