// A table's result at the desk: typed from paper, corrected, or chosen by the judge.
import { get, reporting } from "../core/api.js";
import { field, h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { openForm, select } from "./forms.js";
import { placeName, send, teamName } from "./parts.js";

const pathOf = (round, seat) => `/rounds/${round.number}/tables/${seat.table}/result`;
const reasonFor = async (round, seat) =>
  seat.typed ? (await get(`/api/tournament${pathOf(round, seat)}`)).reason : "";

export const typeResult = reporting(async (/** @type {Tournament} */ tournament, round, seat) => {
  const names = seat.sides.map((team) => teamName(tournament, team));
  const known = seat.outcome ?? { points: seat.hands ? seat.score : ["", ""], status: "played" };
  const points = known.points.map((value) => h("input", { type: "number", min: -1000, max: 1000, value }));
  const endings = [
    [{ status: "played" }, t("morePointsWin")],
    ...names.flatMap((name, side) => [
      [{ status: "no-show", winner: 1 - side }, t("didNotCome", name)],
      [{ status: "forfeit", winner: 1 - side }, t("forfeits", name)],
    ]),
    [{ status: "no-show" }, t("neitherCame")],
    ...names.map((name, winner) => [{ status: "played", winner }, t("winsByDecision", name)]),
  ];
  const byPoints = known.status === "played" && known.winner !== +(known.points[0] >= known.points[1]);
  const current = endings.findIndex(
    ([one]) => one.status === known.status && (one.winner ?? null) === known.winner,
  );
  const ending = select(
    endings.map(([, name], index) => [index, name]),
    byPoints ? 0 : current,
  );
  const reason = h("input", { maxlength: 300, value: await reasonFor(round, seat) });
  const requirePoints = () =>
    points.forEach((one) => (one.required = endings[ending.value][0].status === "played"));
  ending.onchange = requirePoints;
  requirePoints();
  const save = () =>
    send("PUT", pathOf(round, seat), {
      ...endings[ending.value][0],
      points: points.map((one) => Number(one.value)),
      reason: reason.value,
    });
  openForm(
    placeName(round, seat),
    [
      h(
        "div",
        { class: "choices" },
        names.map((name, side) => field(name, points[side])),
      ),
      field(t("howItEnded"), ending),
      field(t("optionalReason"), reason),
    ],
    t("saveResult"),
    save,
    seat.typed && [t("useTablesOwn"), () => send("DELETE", pathOf(round, seat))],
  );
});

export const decide = reporting(async (tournament, round, seat) => {
  const dispute = await get(`/api/tournament/disputes/${seat.match}`);
  const inWords = ({ points, winner }) =>
    `${points.join(" : ")} · ${winner === null ? t("neitherCame") : t("winnerIs", teamName(tournament, seat.sides[winner]))}`;
  const versions = dispute.hand
    ? { desk: said(dispute.desk), table: said(dispute.table) }
    : { desk: inWords(seat.outcome), table: inWords(seat.reported) };
  const options = Object.entries(versions).map(([value, words]) => ({
    value,
    label: h("span", {}, h("small", {}, t("versions")[value]), words),
  }));
  if (dispute.both) options.push({ value: "both", label: h("span", {}, t("bothCount")) });
  const title = dispute.hand ? t("handNumber", dispute.hand) : placeName(round, seat);
  const keep = await ask(title, options, { hint: t("whichStands"), layout: "menu" });
  if (keep && dispute.hand) await send("POST", `/disputes/${seat.match}`, { keep });
  else if (keep === "desk")
    await send("PUT", pathOf(round, seat), { ...seat.outcome, reason: await reasonFor(round, seat) });
  else if (keep) await send("DELETE", pathOf(round, seat));
});
