// What the referee found, with the rule's penalty on offer. Only a person gives one.
import { post, reporting } from "../core/api.js";
import { button, h, icon, shield } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { newId } from "../core/storage.js";
import { acceptMatch, table } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";

// Posts a decision directly. In the outbox it could wait, and the finding might have changed by then.
/** @param {Match} match */
export async function send(match, path, body) {
  shield();
  const now = await post(`/api/matches/${match.id}/${path}`, { id: newId(), ...body });
  if (now.id === table.match?.id) acceptMatch(now);
  dispatchEvent(new Event("written"));
  return now;
}

/**
 * @param {Match} match
 * @param {Schemas["Effect"]} effect
 */
export function effectInWords(match, { explanation, score, winner, now }) {
  const totals = (points) =>
    sidesOf(match).map((side) => `${nameOf(match, side)} ${String(points[side]).replace("-", "−")}`);
  const ending = winner ? t("wouldWin", nameOf(match, winner)) : t("wouldGoOn");
  return [
    `${said(explanation)}.`,
    String(totals(score)) !== String(totals(now.score)) &&
      t("scoreWouldBe", totals(now.score).join(" · "), totals(score).join(" · ")),
    winner !== now.winner && ending,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Match} match
 * @param {Schemas["CaseView"]} finding
 * @param {{ onShow: Function, onChange: Function }} actions
 */
export function findingCard(match, finding, { onShow, onChange }) {
  const { id, seat, offence, offer, settled } = finding;
  // Wraps a decision, and reloads afterwards even on a refusal, which means that another phone was first.
  const deciding = (decide) =>
    reporting(async () => {
      try {
        await decide();
      } finally {
        onChange();
      }
    });
  const penalty = offer && t("givePenalty")[offer.kind];
  const penalise = async () =>
    (await confirmed(penalty, effectInWords(match, offer), "danger")) &&
    send(match, "infractions", { seat, offence, finding: id });
  const key = (action) => ({ "data-key": `${action}-${match.id}-${id}` });
  const open = [
    offer && button(penalty, deciding(penalise), { look: "danger", ...key("penalise") }),
    button(
      t("dismissFinding"),
      deciding(() => send(match, "dismissals", { finding: id })),
      key("dismiss"),
    ),
  ];
  const reopen = deciding(() => send(match, "removals", { event: settled.event }));
  return h(
    "div",
    { class: `finding ${settled ? "settled" : ""}` },
    h("p", { class: "said" }, icon(settled ? "check" : "flag"), h("span", {}, said(finding))),
    finding.before_correction && h("p", { class: "soft" }, t("foundBeforeCorrection")),
    settled && h("p", { class: "soft" }, settled.penalty ? said(settled.penalty) : t("wasDismissed")),
    h(
      "div",
      { class: "row" },
      button(t("showMove"), () => onShow(finding), key("show")),
      settled ? button(t("reopenFinding"), reopen, { icon: "undo", ...key("reopen") }) : open,
    ),
  );
}
