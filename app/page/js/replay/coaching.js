// What the coach says of a hand: a verdict on a move, the graph, and the list of moves.
import { h, svg } from "../core/dom.js";
import { language, said, t } from "../core/language.js";
import { inPairs, nameOf, sideOf, withMinus } from "../match/sides.js";
import { drawTile, sameTile, tileName } from "../photo/tile.js";
import { moveInWords } from "./drawing.js";

const GRAPH = { width: 340, height: 130, left: 34, right: 8, edge: 20 };
const MARKS = { mistake: "?", fine: "!" };

// Where a hand is worth one point, its fractions matter.
export const pointsText = (points) =>
  withMinus(points.toLocaleString(language, { maximumFractionDigits: Math.abs(points) < 1 ? 2 : 1 }));

/** @param {Schemas["Coaching"]} coaching */
export const decisionAt = (coaching, step) => coaching?.decisions.find((one) => one.move === step);

/** @param {Schemas["DecisionView"]} decision */
export const betterTile = (decision) =>
  decision?.verdict === "mistake" ? decision.choices[0].tile : undefined;

// A play names its end only if its tile could go on either.
export function playName({ tile, end }, among) {
  const twice = among.filter((one) => sameTile(one.tile, tile)).length > 1;
  return twice ? t("tileOnEnd", tileName(tile), end) : tileName(tile);
}

/** @param {Schemas["DecisionView"]} decision */
export function verdictOn({ verdict, choices, loss, reasons }) {
  const [best, second] = choices;
  const headline =
    verdict === "mistake"
      ? t("betterWas", playName(best, choices), pointsText(loss))
      : t("fineMove", playName(second, choices), pointsText(best.value - second.value));
  return h(
    "span",
    { class: `advice ${verdict}` },
    drawTile(best.tile),
    h("span", {}, h("b", {}, headline), " ", reasons.map((one) => `${said(one)}.`).join(" ")),
  );
}

/**
 * The words under the table.
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["Coaching"]} coaching
 * @param {number} step
 * @param {string} [words] in place of the move's own
 */
export function captionAt(match, replay, coaching, step, words) {
  const [last, decision] = [replay.moves.length, decisionAt(coaching, step)];
  const notes = [
    step === last && replay.explanation ? said(replay.explanation) : t("moveOf", step, last),
    replay.moves[step - 1]?.sure === false && t("moveUnsure"),
    decision && !decision.verdict && t(decision.loss ? "closeChoice" : "coachAgrees"),
  ];
  return [
    h("b", { class: "move" }, words ?? moveInWords(match, replay, step)),
    h("span", { class: "soft" }, notes.filter(Boolean).join(" · ")),
    decision?.verdict && verdictOn(decision),
  ];
}

/**
 * `link(step, props, ...children)` makes something that goes to that step.
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["Coaching"]} coaching
 */
export function momentCards(match, replay, coaching, link) {
  const card = (step) =>
    link(
      step,
      { class: "card moment", "data-side": sideOf(match, replay.moves[step - 1].seat) },
      h("b", {}, `${step}. ${moveInWords(match, replay, step)}`),
      verdictOn(decisionAt(coaching, step)),
    );
  return [
    coaching.moments.map(card),
    !coaching.moments.length &&
      h("p", { class: "card" }, t(coaching.decisions.length ? "noMistakes" : "noDecisions")),
    h(
      "p",
      { class: "soft" },
      t("howItJudges"),
      coaching.unjudged > 0 && ` ${t("notJudged", coaching.unjudged)}`,
    ),
  ];
}

/**
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["Coaching"]} coaching
 */
export function moveList(match, replay, coaching, link) {
  function row({ seat }, index) {
    const { verdict } = decisionAt(coaching, index + 1) ?? {};
    return h(
      "li",
      {},
      link(
        index + 1,
        { "data-side": sideOf(match, seat) },
        h("span", { class: "soft" }, index + 1),
        h("span", {}, moveInWords(match, replay, index + 1)),
        verdict &&
          h(
            "b",
            { class: `mark ${verdict}`, role: "img", "aria-label": t("verdicts")[verdict] },
            MARKS[verdict],
          ),
      ),
    );
  }
  return h("ol", { class: "moves" }, replay.moves.map(row));
}

/**
 * The lead of one seat's side after each move.
 * @param {Sides} match
 * @param {Schemas["Coaching"]} coaching
 * @param {{ seat?: string, step?: number, onStep?: Function }} [options]
 */
export function handGraph(match, coaching, { seat, step, onStep } = {}) {
  const side = sideOf(match, seat || "south");
  const rival = inPairs(match) ? (side === "us" ? "them" : "us") : null;
  const leads = coaching.outlook.map((one) => one[side]);
  if (leads.length < 2) return null;
  const { width, height, left, right, edge } = GRAPH;
  const highest = Math.max(...leads.map(Math.abs), 1);
  const reach = highest > 5 ? Math.ceil(highest / 10) * 10 : Math.ceil(highest);
  const pitch = (width - left - right) / (leads.length - 1);
  const x = (move) => left + pitch * (move - 1);
  const y = (lead) => height / 2 - ((height / 2 - edge) * lead) / reach;
  const points = leads.map((lead, index) => `${x(index + 1)},${y(lead)}`).join(" ");
  // The same area twice, each cut to its half by an inner viewport.
  const half = (top, owner) =>
    svg(
      "svg",
      { y: top, width, height: height / 2, viewBox: `0 ${top} ${width} ${height / 2}`, "data-side": owner },
      svg("polygon", { points: `${left},${y(0)} ${points} ${x(leads.length)},${y(0)}` }),
    );
  const level = (lead) => [
    svg("path", { class: lead ? "grid" : "goal", d: `M${left} ${y(lead)}H${width - right}` }),
    svg("text", { x: left - 6, y: y(lead) + 4, "text-anchor": "end" }, Math.abs(lead)),
  ];
  const dot = ({ move, verdict }) =>
    verdict && svg("circle", { class: verdict, cx: x(move), cy: y(leads[move - 1]), r: 5 });
  const onclick = ({ clientX, currentTarget }) => {
    const at = new DOMPoint(clientX, 0).matrixTransform(currentTarget.getScreenCTM().inverse());
    onStep(Math.max(Math.round((at.x - left) / pitch) + 1, 1));
  };
  const ahead = (owner) =>
    h("p", { "data-side": owner }, owner ? t("isAhead", nameOf(match, owner)) : t("othersAhead"));
  return h(
    "figure",
    { class: "card hand-graph" },
    ahead(side),
    svg(
      "svg",
      {
        class: "plot",
        viewBox: `0 ${edge / 2} ${width} ${height - edge}`,
        role: "img",
        "aria-label": t("handGraph"),
        onclick: onStep && onclick,
      },
      [reach, 0, -reach].map(level),
      half(0, side),
      half(height / 2, rival),
      svg("polyline", { points }),
      step > 0 && svg("path", { class: "now", d: `M${x(step)} ${edge}V${height - edge}` }),
      coaching.decisions.map(dot),
    ),
    ahead(rival),
    h("figcaption", { class: "soft" }, t("handGraph")),
  );
}
