// A finished hand, move by move.
import { ApiError, get, reporting } from "../core/api.js";
import { advanced, button, h, redraw, svg, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { isJudge, mayChange } from "../core/table.js";
import { nameOf, seatsAt } from "../match/sides.js";
import { tileName } from "../photo/tile.js";
import { openAttempt } from "./attempt.js";
import { coachPanel } from "./coach-panel.js";
import { betterTile, captionAt, decisionAt } from "./coaching.js";
import { dealtTiles, moveInWords } from "./drawing.js";
import { exportHand } from "./files.js";
import { findingCard } from "./findings.js";
import { scene } from "./scene.js";
import { seatCorrection } from "./seats.js";
import { hidesDraws, stepOf } from "./steps.js";
import { takeHome } from "./take-home.js";

const MOVE_MS = 1100;
const ARROWS = { back: "M15 5l-7 7 7 7", forward: "M9 5l7 7-7 7" };

const arrow = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ARROWS[name] }));

// The page's address names the replay while it is open. Screens go by the part after the #.
function showInAddress(id, number) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ replay: id, hand: number }))
    if (id) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}

export const openReplayAt = reporting(async (id, number) => {
  const match = await get(`/api/matches/${encodeURIComponent(id)}`);
  const hand = match.hands.find((one) => one.number === number);
  if (hand) await openReplay(match, hand.event);
  else toast(t("replayGone"));
});

export function openAddressedReplay() {
  const asked = new URLSearchParams(location.search);
  if (asked.has("replay")) openReplayAt(asked.get("replay"), Number(asked.get("hand")));
}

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
      coach.stop();
      showInAddress();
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

  // Made once, so that it stays open when the tools are drawn again.
  const folded = advanced(h("span"));
  const viewer = h("select", { "aria-label": t("seenFrom"), onchange: draw });
  const again = button(
    t("playItAgain"),
    () => {
      goTo(step);
      openAttempt(match, replay, step, coach.coaching);
    },
    { icon: "again" },
  );
  const views = h("div", { class: "row even" }, h("div", { class: "field" }, viewer), again);
  const coach = coachPanel({ onStep: goTo, onMoment: (wanted) => show(null, wanted), onAnswer: draw });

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

  function show(finding, wanted = stepOf(replay, finding)) {
    goTo(wanted, finding);
    cloth.closest(".sheet-body").scrollTop = 0;
  }

  function draw() {
    if (!replay) return;
    const seat = correction ? "" : viewer.value;
    // A verdict on another player would name a tile that is face down.
    const isSeen = !seat || seat === replay.moves[step - 1]?.seat;
    const coaching = isSeen && !correction ? coach.coaching : null;
    Object.assign(slider, { max: replay.moves.length, value: step });
    slider.setAttribute("aria-valuetext", moveInWords(match, replay, step));
    redraw(caption, captionAt(match, replay, coaching, step, marked ? said(marked) : undefined));
    const aspect = cloth.clientWidth / cloth.clientHeight || 1;
    const better = betterTile(decisionAt(coaching, step));
    redraw(
      cloth,
      scene(match, replay, step, { aspect, seat, turn: marked?.seat, marked: marked?.tiles, better }),
    );
    const legend = replay.unseen.length > 0 && h("p", { class: "soft" }, t("dashedTiles"));
    const pooled =
      replay.pooled.length > 0 &&
      h("p", { class: "soft" }, `${t("ownerUnknown")}: ${replay.pooled.map(tileName).join(", ")}`);
    const backs = !seat && hidesDraws(replay, step) && h("p", { class: "soft" }, t("drawnTilesUnknown"));
    redraw(
      players,
      correction ? dealtTiles(match, replay, step, correction.choose) : [pooled, backs],
      legend,
    );
    again.disabled = !replay.moves[step - 1]?.tile;
    again.hidden = Boolean(match.not_offered.coach);
    coach.mark(step, seat);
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
    views.hidden = coach.element.hidden = Boolean(correction);
    redraw(folded.lastElementChild, exportHand(match, replay.number));
    redraw(
      tools,
      correction
        ? correction.tools()
        : [
            h("h3", {}, t("takeItHome")),
            takeHome(match, replay, () => coach.answer),
            h("h3", {}, t("theRecord")),
            isJudge(match) &&
              mayChange(match) &&
              !findings &&
              button(t("askReferee"), check, { icon: "flag" }),
            mayChange(match, event) && button(t("correctSeats"), correct, { icon: "edit" }),
            folded,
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
    players.scrollIntoView({ block: "nearest" });
  }

  async function load(withFindings = Boolean(findings)) {
    match = await get(`/api/matches/${match.id}`);
    const number = numberIn(match);
    if (!number) return sheet.close();
    replay = await get(`/api/matches/${match.id}/hands/${number}/replay`);
    if (withFindings) ({ findings } = await get(`/api/matches/${match.id}/findings?hand=${number}`));
    step = Math.min(step, replay.moves.length);
    if (!sheet.dialog.isConnected) return;
    if (!cloth.isConnected) layOut();
    showInAddress(match.id, number);
    coach.study(match, replay);
    draw();
    drawTools();
  }

  function layOut() {
    const stage = h("div", { class: "stack stage" }, cloth, caption);
    const beside = h("div", { class: "stack" }, views, players, verdicts, coach.element, tools);
    const option = (value) =>
      h("option", { value }, value ? t("asSeenBy", nameOf(match, value)) : t("allHands"));
    viewer.append(...["", ...seatsAt(match)].map(option));
    sheet.show(h("div", { class: "replay" }, stage, beside), [
      h("div", { class: "transport" }, slider, controls),
      saving,
    ]);
  }

  async function start() {
    try {
      await load();
      if (marked && cloth.isConnected) show(marked);
      else if (replay && sheet.dialog.isConnected) goTo(1);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      sheet.show(warning(error.message), button(t("tryAgain"), start));
    }
  }

  sheet.dialog.classList.add("replaying");
  sheet.dialog.onkeydown = (press) => {
    if (!replay || press.target === viewer || press.altKey || press.ctrlKey || press.metaKey) return;
    const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[press.key];
    const onControl = press.target instanceof Element && press.target.closest("button, a, summary");
    if (wanted !== undefined) goTo(wanted);
    else if (press.key === " " && !onControl) playOrPause();
    else return;
    press.preventDefault();
  };
  addEventListener("resize", draw);
  await start();
}
