// The coach's part of a replay. It asks for the analysis, and draws it when it has come.
import { ApiError, get } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { handGraph, momentCards, moveList } from "./coaching.js";

/**
 * @param {{ onStep: Function, onMoment: Function, onAnswer: Function }} events
 */
export function coachPanel({ onStep, onMoment, onAnswer }) {
  const [moments, graph, moves] = [h("div", { class: "stack" }), h("div"), h("div")];
  const heading = h("h3", {}, t("theCoach"));
  const list = h("details", { class: "card" }, h("summary", {}, t("moveList")), moves);
  const link = (step, props, ...children) =>
    h("button", { type: "button", onclick: () => onMoment(step), ...props }, children);
  let asking = 0;
  /** @type {Match} */
  let match;

  /** @param {Schemas["Replay"]} replay */
  async function ask(replay) {
    const mine = ++asking;
    panel.coaching = null;
    redraw(moves, moveList(match, replay, null, link));
    heading.hidden = moments.hidden = graph.hidden = Boolean(match.not_offered.coach);
    if (heading.hidden) return null;
    redraw(moments, h("p", { class: "card soft", role: "status" }, t("coachStudies")));
    try {
      let coaching = null;
      while (!coaching && mine === asking)
        ({ coaching } = await get(`/api/matches/${match.id}/hands/${replay.number}/coaching`));
      if (mine !== asking) return null;
      panel.coaching = coaching;
      redraw(moments, momentCards(match, replay, coaching, link));
      redraw(moves, moveList(match, replay, coaching, link));
      onAnswer();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine === asking)
        redraw(
          moments,
          warning(error.message),
          button(t("tryAgain"), () => panel.study(match, replay)),
        );
    }
    return panel.coaching;
  }

  const panel = {
    element: h("section", { class: "stack" }, heading, moments, graph, list),
    /** @type {Schemas["Coaching"]} */
    coaching: null,
    /** @type {Promise<Schemas["Coaching"]>} */
    answer: null,
    study(ofMatch, replay) {
      match = ofMatch;
      panel.answer = ask(replay);
    },
    stop: () => asking++,
    mark(step, seat) {
      redraw(graph, panel.coaching && handGraph(match, panel.coaching, { seat, step, onStep }));
      moves
        .querySelectorAll("button")
        .forEach((one, n) => one.setAttribute("aria-current", String(n + 1 === step)));
    },
  };
  return panel;
}
