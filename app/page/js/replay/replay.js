// A finished hand, move by move.
import { ApiError, get, reporting } from "../core/api.js";
import { button, h, redraw, svg, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { isJudge, mayChange } from "../core/table.js";
import { chainAt, moveInWords, playersAt } from "./drawing.js";
import { exportHand } from "./files.js";
import { findingCard } from "./findings.js";
import { seatCorrection } from "./seats.js";
import { stepOf } from "./steps.js";

const MOVE_MS = 1100;
const ARROWS = { back: "M15 5l-7 7 7 7", forward: "M9 5l7 7-7 7" };

const arrow = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ARROWS[name] }));

/**
 * @param {Match} match
 * @param {number} event the hand's entry, which stays the same when earlier hands are removed
 * @param {{ finding?: Schemas["CaseView"], onclose?: Function }} [options] `finding` is shown first
 */
export async function openReplay(match, event, { finding: marked, onclose } = {}) {
  const numberIn = ({ hands }) => hands.find((hand) => hand.event === event)?.number;
  const sheet = openSheet(t("replayOf", numberIn(match)), {
    wide: true,
    onclose() {
      pause();
      removeEventListener("resize", draw);
      onclose?.();
    },
  });
  /** @type {Schemas["Replay"]} */
  let replay;
  /** @type {Schemas["CaseView"][]} */
  let findings = marked ? [marked] : null;
  let [step, timer, correction] = [0, null, null];

  const [cloth, players, tools, controls, saving] = ["cloth", "", "stack", "row", "stack"].map((look) =>
    h("div", { class: look }),
  );
  const caption = h("div", { class: "caption", role: "status" });
  const verdicts = h("div", { class: "stack verdicts", "aria-live": "polite" });
  // The slider is made once, as replacing it would end a drag.
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("moveSlider"),
    oninput: () => goTo(Number(slider.value)),
  });

  function pause() {
    clearInterval(timer);
    timer = null;
  }

  function goTo(wanted, finding = null) {
    pause();
    [step, marked] = [Math.max(Math.min(wanted, replay.moves.length), 0), finding];
    draw();
  }

  function playOrPause() {
    if (timer) return goTo(step);
    const next = () => {
      if (++step >= replay.moves.length) pause();
      draw();
    };
    [step, marked, timer] = [step < replay.moves.length ? step : 0, null, setInterval(next, MOVE_MS)];
    next();
  }

  function show(finding) {
    goTo(stepOf(replay, finding), finding);
    cloth.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    if (!replay) return;
    const [last, move] = [replay.moves.length, replay.moves[step - 1]];
    const words = moveInWords(match, replay, step);
    const note = step === last && !correction ? said(replay.explanation) : t("moveOf", step, last);
    Object.assign(slider, { max: last, value: step });
    slider.setAttribute("aria-valuetext", words);
    redraw(
      caption,
      h("b", {}, marked ? said(marked) : words),
      h(
        "span",
        { class: "soft" },
        [note, move?.sure === false && t("moveUnsure")].filter(Boolean).join(" · "),
      ),
    );
    redraw(cloth, chainAt(match, replay, step, cloth.clientWidth / cloth.clientHeight || 1));
    const legend = replay.unseen.length > 0 && h("p", { class: "soft" }, t("dashedTiles"));
    redraw(players, playersAt(match, replay, step, { marked, onTile: correction?.choose }), legend);
    const stepper = (name, by) =>
      button(arrow(name), () => goTo(step + by), { "aria-label": t("replaySteps")[name] });
    const action = timer ? "pause" : "play";
    redraw(
      controls,
      stepper("back", -1),
      button("", playOrPause, { icon: action, "aria-label": t("replaySteps")[action], "data-key": "play" }),
      stepper("forward", 1),
    );
  }

  function drawTools() {
    const actions = { onShow: show, onChange: reporting(load) };
    const cards = findings?.map((one) => h("div", { class: "card" }, findingCard(match, one, actions)));
    const unsure = replay.moves.some((move) => !move.sure);
    const clean = h("p", { class: "card" }, t("nothingFound"), unsure && ` ${t("unsureNotJudged")}`);
    redraw(verdicts, !correction && cards && (cards.length ? cards : clean));
    redraw(saving, correction?.foot());
    saving.hidden = !correction;
    redraw(
      tools,
      correction
        ? correction.tools()
        : [
            isJudge(match) && !findings && button(t("askReferee"), check, { icon: "flag" }),
            mayChange(match, event) && button(t("correctSeats"), correct, { icon: "edit" }),
            exportHand(match, replay.number),
          ],
    );
  }

  const check = reporting(async () => {
    await load(true);
    if (findings?.length) show(findings[0]);
    else verdicts.scrollIntoView({ block: "nearest" });
  });

  function correct() {
    const saved = replay;
    const showing = (shown) => {
      replay = shown;
      goTo(step);
      drawTools();
    };
    correction = seatCorrection(match, saved, {
      onPreview: showing,
      onEnd() {
        correction = null;
        showing(saved);
        reporting(load)();
      },
    });
    showing(saved);
  }

  async function load(withFindings = Boolean(findings)) {
    match = await get(`/api/matches/${match.id}`);
    const number = numberIn(match);
    if (!number) return sheet.close();
    replay = await get(`/api/matches/${match.id}/hands/${number}/replay`);
    if (withFindings) ({ findings } = await get(`/api/matches/${match.id}/findings?hand=${number}`));
    step = Math.min(step, replay.moves.length);
    if (!cloth.isConnected) layOut();
    draw();
    drawTools();
  }

  function layOut() {
    const stage = h("div", { class: "stack stage" }, cloth, caption);
    const beside = h("div", { class: "stack" }, players, verdicts, tools);
    sheet.show(h("div", { class: "replay" }, stage, beside), [
      h("div", { class: "transport" }, slider, controls),
      saving,
    ]);
  }

  async function start() {
    try {
      await load();
      if (marked) show(marked);
      else if (replay && sheet.dialog.isConnected) goTo(1);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      sheet.show(warning(error.message), button(t("tryAgain"), start));
    }
  }

  sheet.dialog.classList.add("replaying");
  sheet.dialog.onkeydown = (press) => {
    if (!replay || press.altKey || press.ctrlKey || press.metaKey) return;
    const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[press.key];
    const onControl = press.target instanceof Element && press.target.closest("button, a");
    if (wanted !== undefined) goTo(wanted);
    else if (press.key === " " && !onControl) playOrPause();
    else return;
    press.preventDefault();
  };
  addEventListener("resize", draw);
  await start();
}
