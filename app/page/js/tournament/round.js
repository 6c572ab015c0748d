// The desk's main screen: pair a round, start it, and watch every table.
import { ApiError, get, reporting } from "../core/api.js";
import { advanced, button, field, h, icon, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { ask, confirmed } from "../core/sheet.js";
import { clockFace } from "../match/clock.js";
import { roundFindings } from "../replay/referee.js";
import { streamButton } from "../tv/picker.js";
import { bracketView } from "./bracket.js";
import { isStaggered } from "./clocks.js";
import { openForm, select } from "./forms.js";
import { newTournament } from "./pairs.js";
import {
  activeCount,
  byTable,
  byeLine,
  isWaiting,
  pairName,
  podium,
  rivalsText,
  roundName,
  send,
  sending,
  tFor,
  titleOf,
  withdrawnFrom,
} from "./parts.js";
import { finalSizes, openFinal, pairTheFinalAgain } from "./plan.js";
import { flagsOn, seatAt, tableCard } from "./table-card.js";

const drawRound = reporting(async () => {
  try {
    await send("POST", "/draw");
  } catch (error) {
    if (!(error instanceof ApiError && error.answer?.reason === "no_legal_round")) throw error;
    if (await confirmed(t("pairAnyway"), error.message)) await send("POST", "/draw", { allow_repeats: true });
  }
  location.hash = "#/";
});

/** @param {Tournament} tournament */
function swapPairs(tournament, round) {
  const seated = [...round.tables.flatMap((seat) => seat.sides.flat()), ...round.resting];
  const options = seated.map((pair) => [pair, pairName(tournament, pair)]);
  const lists = [select(options, seated[0]), select(options, seated[seated.length - 1])];
  const title = tFor(tournament, "swapPairs");
  openForm(title, [field(tFor(tournament, "pair"), lists[0]), field(t("changesWith"), lists[1])], title, () =>
    send("POST", "/swap", { pairs: lists.map((list) => Number(list.value)) }),
  );
}

/** @param {Tournament} tournament */
const opensAFinal = ({ finalists, round }) => finalists.length > 0 && round.may_swap;
/** @param {Tournament} tournament */
const pairAgain = (tournament) => (opensAFinal(tournament) ? pairTheFinalAgain(tournament) : drawRound());

// For a round that has started, and has no hand yet.
const unstart = reporting(async () => {
  const options = [
    { value: "again", label: t("pairAgain"), look: "primary" },
    { value: "keep", label: t("changeByHand") },
  ];
  const choice = await ask(t("pairAgain"), options, { hint: t("unstartHint"), layout: "stack" });
  if (!choice) return;
  const tournament = await send("DELETE", "/start");
  if (choice === "again") await pairAgain(tournament);
});

/** @param {Tournament} tournament */
function beforeTheStart(tournament, round) {
  const opensTheFinal = opensAFinal(tournament);
  const isTied = opensTheFinal && tournament.flags.some((flag) => flag.reason === "tie_for_the_final");
  const again = reporting(() => pairAgain(tournament));
  return [
    button(t("startRound", round.number), sending("POST", "/start"), {
      look: "primary",
      disabled: round.stale || isTied,
    }),
    round.may_swap &&
      button(tFor(tournament, "swapPairs"), () => swapPairs(tournament, round), { icon: "swap" }),
    (round.stale || (round.may_swap && !opensTheFinal)) && button(t("pairAgain"), again, { icon: "again" }),
    opensTheFinal && [
      button(t("changeTheFinal"), () => openFinal(tournament), { icon: "edit" }),
      !tournament.complete && button(t("noFinalYet"), drawRound, { look: "quiet" }),
    ],
    round.number > 1 && button(t("takeBackDraw"), sending("DELETE", "/draw"), { look: "quiet" }),
  ];
}

/** @param {Tournament} tournament */
function duringPlay(tournament, round) {
  const { clock } = tournament;
  const action = t("clock")[clock.running ? "pause" : "resume"];
  const next = round.tables
    .filter((seat) => isWaiting(seat) && !withdrawnFrom(tournament, seat).length)
    .slice(0, round.free_tables.length);
  return [
    tournament.minutes > 0 &&
      button(
        isStaggered(tournament) ? action : [clockFace(), h("span", { class: "unseen" }, action)],
        sending("PUT", "/clock", { on: !clock.running }),
        { icon: clock.running ? "pause" : "play", "data-key": "clock" },
      ),
    next.map((seat, n) => {
      const at = round.free_tables[n];
      return button(t("startAtTable", at, rivalsText(tournament, seat.sides)), seatAt(seat, at), {
        look: "primary",
      });
    }),
    round.may_unstart && button(t("pairAgain"), unstart, { look: "quiet", icon: "again" }),
  ];
}

/** @param {Tournament} tournament */
function controls(tournament, round) {
  const { rounds, complete } = tournament;
  if (tournament.closed)
    return [
      button(t("newTournament"), reporting(newTournament)),
      button(t("reopen"), sending("PUT", "/closed", { on: false })),
    ];
  if (round && round.number < rounds) return [];
  const hint = [
    tournament.bracket?.at(-1)[0].winner === null && !complete && t("endsBeforeTheFinal"),
    ...tournament.flags.filter((flag) => flag.reason === "calls_judge").map(said),
    t("endHint"),
  ];
  const end = reporting(
    async () =>
      (await confirmed(t("endTournament"), hint.filter(Boolean).join(" "))) &&
      send("PUT", "/closed", { on: true }),
  );
  const isDue = round?.started && rounds >= tournament.suggested_rounds;
  const look = isDue ? "" : "quiet";
  const ending = button(t("endTournament"), end, { look: isDue && complete ? "primary" : look });
  if (round && !round.started) return [beforeTheStart(tournament, round), ending];
  if (round?.tables.some((seat) => !seat.outcome || seat.disputed)) return duringPlay(tournament, round);
  const mayHaveFinal = round && !tournament.bracket && finalSizes(tournament).length > 0;
  return [
    !complete && button(t("pairRound", rounds + 1), drawRound, { look: "primary" }),
    mayHaveFinal && button(t("playAFinal"), () => openFinal(tournament), { look }),
    ending,
  ];
}

/** @param {Tournament} tournament */
function summary(tournament, round) {
  const { plan, complete, suggested_rounds: rounds } = tournament;
  const active = activeCount(tournament);
  const isFixed = tournament.bracket || ["round-robin", "knockout"].includes(plan.format);
  const allPlayed = complete && round.started && round.tables.every((seat) => seat.outcome);
  return [
    plan.format !== "swiss" && `${t("formats")[plan.format]}.`,
    isFixed
      ? t(allPlayed ? "allPlayed" : "roundsInAll", rounds)
      : tFor(tournament, "fieldSize", active, rounds),
    round?.stage && t("roundTarget", round.target),
  ]
    .filter(Boolean)
    .join(" ");
}

// What the hall needs before play. Later they are under Papers.
const forTheHall = () => [
  h("a", { class: "button", href: "#/papers/codes" }, icon("code"), t("papers").codes),
  h("a", { class: "button", href: "/room" }, icon("screen"), t("projector")),
];

// Those who came after the round had started. A bracket takes nobody new.
/** @param {Tournament} tournament */
function latecomers(tournament, round) {
  const { pairs, bracket, closed, rounds } = tournament;
  if (bracket || closed || !round.started || round.number < rounds) return null;
  const drawn = [...round.tables.flatMap((seat) => seat.sides.flat()), ...round.resting];
  const names = pairs.filter((pair, index) => pair.active && !drawn.includes(index)).map(({ name }) => name);
  return names.length > 0 && h("p", {}, t("inTheNextDraw", names.join(", ")));
}

export async function roundScreen(latest, number) {
  const tournament =
    number && number < latest.rounds ? (await get(`/api/tournament?round=${number}`)).tournament : latest;
  const { round } = tournament;
  // Tables that need the judge come first.
  const urgent = (seat) => Math.min(flagsOn(tournament, round, seat).length, 1);
  const seats = byTable(round?.tables ?? []).sort((a, b) => urgent(b) - urgent(a));
  const isSettingUp = tournament.rounds <= 1 && !seats.some((seat) => seat.outcome);
  const link = (n) =>
    h(
      "a",
      {
        class: "button",
        href: n === tournament.rounds ? "#/" : `#/round/${n}`,
        "aria-current": n === round.number ? "page" : null,
        "aria-label": t("roundNumber", n),
      },
      n,
    );
  return h(
    "div",
    { class: "page wide stack" },
    h(
      "div",
      { class: "row" },
      h(
        "h1",
        { class: "grow" },
        [titleOf(tournament), round && roundName(round)].filter(Boolean).join(" · "),
      ),
      tournament.rounds > 1 && Array.from({ length: tournament.rounds }, (_, n) => link(n + 1)),
    ),
    tournament.closed && podium(tournament),
    round?.stale && warning(tFor(tournament, "staleDraw")),
    round?.second_bye && warning(t("secondBye")),
    h(
      "div",
      { class: "row" },
      controls(tournament, round),
      !tournament.closed && [isSettingUp && forTheHall(), streamButton()],
    ),
    h("p", { class: "soft" }, summary(tournament, round)),
    round?.started && roundFindings(round.number),
    round && [
      h(
        "ul",
        { class: "table-cards" },
        seats.map((seat) => tableCard(tournament, round, seat)),
      ),
      byeLine(tournament, round),
      latecomers(tournament, round),
      round.stage && bracketView(tournament),
      advanced(Number.isInteger(round.seed) && h("p", { class: "soft" }, t("drawnBy", round.seed))),
    ],
  );
}
