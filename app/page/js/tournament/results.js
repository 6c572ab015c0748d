// A table's result at the desk: typed from paper, corrected, or chosen by the judge.
import { ApiError, get, reporting } from "../core/api.js";
import { field, h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { openForm, select } from "./forms.js";
import { placeName, send, teamName } from "./parts.js";

const pathOf = (round, seat) => `/rounds/${round.number}/tables/${seat.table}/result`;
const reasonFor = async (round, seat) =>
  seat.typed ? (await get(`/api/tournament${pathOf(round, seat)}`)).reason : "";

// What a form knew of a match. The server compares it, so that a form left open overwrites nothing.
const seenOf = ({ sides, reported, outcome }) => ({ sides, reported, outcome });
/** @returns {Promise<any>} */
const seatNow = async (round, seat) =>
  (await get(`/api/tournament?round=${round.number}`)).tournament.round.tables[seat.table - 1];

/** @param {Tournament} tournament */
const inWords = (tournament, seat, { points, winner, status }) =>
  [
    status === "played" ? points.join(" : ") : t("endings")[status],
    winner === null ? t("neitherCame") : t("winnerIs", teamName(tournament, seat.sides[winner])),
  ].join(" · ");

const version = (value, source, words) => ({ value, label: h("span", {}, h("small", {}, source), words) });

// Asks which stands if the table, or another judge, has come to another result since `seat` was seen.
/** @param {Tournament} tournament */
async function saveResult(tournament, round, seat, result) {
  try {
    await send("PUT", pathOf(round, seat), { ...result, seen: seenOf(seat) });
  } catch (error) {
    if (!(error instanceof ApiError && error.answer?.reason === "typed_meanwhile")) throw error;
    const now = await seatNow(round, seat);
    const winner = result.status === "played" ? Number(result.points[1] > result.points[0]) : null;
    const options = [
      version("theirs", t("typedMeanwhile"), now.outcome && inWords(tournament, now, now.outcome)),
      version("mine", t("yourResult"), inWords(tournament, seat, { winner, ...result })),
    ];
    const keep = await ask(placeName(round, seat), options, { hint: t("whichStands"), layout: "menu" });
    return keep === "mine"
      ? saveResult(tournament, round, { ...now, sides: seat.sides }, result)
      : Boolean(keep);
  }
  const now = await seatNow(round, seat);
  if (now.disputed) await decide(tournament, round, now);
}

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
    saveResult(tournament, round, seat, {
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
  const versions = dispute.hand
    ? { desk: said(dispute.desk), table: said(dispute.table) }
    : { desk: inWords(tournament, seat, seat.outcome), table: inWords(tournament, seat, seat.reported) };
  // Anybody may have written either version of a hand. Only a result is known to be the desk's.
  const sources = dispute.hand ? t("handVersions") : t("versions");
  const options = Object.entries(versions).map(([value, words]) => version(value, sources[value], words));
  if (dispute.both) options.push({ value: "both", label: h("span", {}, t("bothCount")) });
  const title = dispute.hand ? t("handNumber", dispute.hand) : placeName(round, seat);
  const keep = await ask(title, options, { hint: t("whichStands"), layout: "menu" });
  if (keep && dispute.hand) await send("POST", `/disputes/${seat.match}`, { keep, seen: dispute });
  else if (keep === "desk")
    await saveResult(tournament, round, seat, { ...seat.outcome, reason: await reasonFor(round, seat) });
  else if (keep) await send("DELETE", pathOf(round, seat));
});
