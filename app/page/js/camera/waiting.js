// What the camera has seen and not yet entered: a countdown that a tap stops, or a question.
import { call, get, post, reporting } from "../core/api.js";
import { button, h, shield } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { askForHand } from "../match/keypad.js";
import { asWritten } from "../match/unsent.js";
import { newDraft } from "../photo/draft.js";
import { answersTo } from "../photo/questions.js";
import { openReview } from "../photo/review.js";

const deadlines = new WeakMap();

function showTime(bar) {
  const left = Math.max(bar.dataset.deadline - performance.now(), 0) / 1000;
  bar.firstChild.textContent = t("entersIn", Math.ceil(left));
  bar.style.setProperty("--left", left / bar.dataset.of);
  return bar;
}

setInterval(() => document.querySelectorAll(".countdown").forEach(showTime), 100);

function timeLeft(countdown) {
  if (!deadlines.has(countdown)) deadlines.set(countdown, performance.now() + 1000 * countdown.left);
  const props = { class: "countdown", "data-deadline": deadlines.get(countdown), "data-of": countdown.of };
  return showTime(h("p", props, h("span")));
}

/** @param {Match} shown */
async function review(shown, { id, line_in: own }) {
  const match = own && own !== shown.id ? await get(`/api/matches/${own}`) : shown;
  const line = match.questions.find((one) => one.proposal === id);
  const seen = await get(`/api/camera/waiting/${id}`);
  const { said: facts, photos, tiles, links, moves, direction } = seen;
  openReview(match, {
    ...newDraft(match),
    ...{ proposal: id, fills: line?.event, number: line?.number ?? match.next_hand },
    ...{ photos, tiles, links, moves, direction, seatsKnown: true },
    doubts: seen.own_doubts.map((doubt) => ({ ...doubt, tile: null })),
    said: Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== null)),
  });
}

/** @param {Match} shown */
async function type(shown, { id, line_in: own }) {
  const match = own && own !== shown.id ? await get(`/api/matches/${own}`) : shown;
  const line = match.questions.find((one) => one.proposal === id);
  askForHand(match, line && { number: line.number, fills: line.event });
}

/** @param {Match} match */
function choices(match, waiting, demo) {
  const path = `/api/camera/waiting/${waiting.id}`;
  const tap = (action) =>
    reporting(() => {
      shield();
      return action();
    });
  const enter = (facts) => tap(() => post(`${path}/enter`, facts));
  if (waiting.countdown)
    return h(
      "div",
      { class: "row even" },
      button(
        t("stop"),
        tap(() => post(`${path}/stop`)),
        { icon: "pause" },
      ),
    );
  const [fact, answers] = answersTo(waiting.doubt?.reason, match, waiting.ends) ?? [];
  const inPlay = waiting.line_in || !match.winner;
  const mayEnter = waiting.explanation && !answers && inPlay;
  return [
    answers &&
      h(
        "div",
        { class: "choices" },
        answers.map(({ label, value, ...props }) => button(label, enter({ [fact]: value }), props)),
      ),
    h(
      "div",
      { class: "row even" },
      mayEnter && button(t("enterIt"), enter({}), { look: "primary" }),
      waiting.kind === "hand" &&
        !demo &&
        inPlay &&
        waiting.doubt?.reason !== "need_seats" &&
        button(
          t(waiting.lost ? "typeInstead" : "review"),
          tap(() => (waiting.lost ? type : review)(match, waiting)),
        ),
      button(
        t("discard"),
        tap(() => call("DELETE", path)),
      ),
    ),
  ];
}

/**
 * @param {Match} match
 * @param {TableState["camera"]} camera
 */
export function waitingResult(match, { waiting, entering, demo }, mayAnswer) {
  if (!waiting) return null;
  const hasItsLine = ({ questions }) => questions.some((one) => one.proposal === waiting.id);
  const answeredHere = hasItsLine(match) && !hasItsLine(asWritten(match));
  const more = waiting.count - (entering ? 2 : 1);
  return [
    !answeredHere && card(match, waiting, more, demo, mayAnswer),
    entering && card(match, entering, 0, demo, mayAnswer),
  ];
}

/** @param {Match} match */
function card(match, waiting, more, demo, mayAnswer) {
  const number = match.questions.find((one) => one.proposal === waiting.id)?.number;
  const title = waiting.lost && number ? t("handIsOpen", number) : t("handSeemsOver");
  const notes = [
    waiting.lost && !waiting.final && t("showOrShuffle"),
    !waiting.lost && number < match.next_hand - 1 && `${t("handNumber", number)}.`,
    match.winner && !waiting.line_in
      ? t("forNextMatch")
      : waiting.from_another_match && t("fromAnotherMatch"),
    more > 0 && t("moreWaiting", more),
    !mayAnswer && !waiting.countdown && t("answerOnAPhone"),
  ].filter(Boolean);
  return h(
    "section",
    { class: `card seen ${waiting.countdown ? "" : "asks"}`, "aria-label": t("cameraSaw") },
    h("h2", {}, waiting.explanation ? said(waiting.explanation) : title),
    waiting.doubt && h("p", {}, said(waiting.doubt)),
    waiting.countdown && timeLeft(waiting.countdown),
    notes.length > 0 && h("p", { class: "soft" }, notes.join(" ")),
    mayAnswer && choices(match, waiting, demo),
  );
}
