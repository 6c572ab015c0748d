// The desk's main screen: pair a round, start it, and watch every table.
import { ApiError, get, post, reporting } from "../core/api.js";
import { button, field, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { clockFace } from "../match/clock.js";
import { roundFindings } from "../replay/referee.js";
import { openForm, select } from "./forms.js";
import { newTournament } from "./pairs.js";
import { byeLine, pairName, podium, pointsOf, send, sending, titleOf } from "./parts.js";
import { decide, typeResult } from "./results.js";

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
  const seated = [...round.tables.flatMap((seat) => seat.pairs), round.bye].filter((pair) => pair !== null);
  const options = seated.map((pair) => [pair, pairName(tournament, pair)]);
  const lists = [select(options, seated[0]), select(options, seated[seated.length - 1])];
  openForm(
    t("swapPairs"),
    [field(t("pair"), lists[0]), field(t("changesWith"), lists[1])],
    t("swapPairs"),
    () => send("POST", "/swap", { pairs: lists.map((list) => Number(list.value)) }),
  );
}

/** @param {Tournament} tournament */
function seatCard(tournament, round, seat) {
  const status = seat.outcome
    ? t("endings")[seat.outcome.status]
    : round.started && t("handCount", seat.hands);
  const side = (pair, n) =>
    h(
      "p",
      { class: `row ${seat.outcome?.winner === n ? "won" : ""}` },
      h("span", { class: "grow clipped" }, pairName(tournament, pair)),
      h("b", {}, pointsOf(seat)[n]),
    );
  const answer = reporting(() => post(`/api/matches/${seat.match}/judge`, { waiting: false }));
  const href = round.number === tournament.rounds ? `/?table=${seat.table}` : `/#/history/${seat.match}`;
  return h(
    "li",
    { class: "card stack table-card", "data-table": seat.table },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, `${t("table")} ${seat.table}`),
      h("span", { class: "soft" }, status),
    ),
    h("div", {}, seat.pairs.map(side)),
    seat.rematch && warning(t("isARematch")),
    seat.calls_judge && warning(t("callsTheJudge"), button(t("attended"), answer)),
    seat.disputed &&
      warning(
        t("twoVersions"),
        button(t("decide"), () => decide(tournament, round, seat)),
      ),
    round.started &&
      h(
        "div",
        { class: "choices" },
        h("a", { class: "button", href }, t("pad")),
        button(t("result"), () => typeResult(tournament, round, seat), {
          disabled: tournament.closed,
          "data-key": `result-${seat.table}`,
        }),
      ),
  );
}

/** @param {Tournament} tournament */
function controls(tournament, round) {
  const { clock, rounds } = tournament;
  if (tournament.closed)
    return [
      button(t("newTournament"), reporting(newTournament)),
      button(t("reopen"), sending("PUT", "/closed", { on: false })),
    ];
  if (round && round.number < rounds) return [];
  const end = reporting(
    async () => (await confirmed(t("endTournament"), t("endHint"))) && send("PUT", "/closed", { on: true }),
  );
  const ending = button(t("endTournament"), end, {
    look: round?.started && rounds >= tournament.suggested_rounds ? "" : "quiet",
  });
  if (round && !round.started)
    return [
      button(t("startRound", round.number), sending("POST", "/start"), {
        look: "primary",
        disabled: round.stale,
      }),
      button(t("swapPairs"), () => swapPairs(tournament, round), { icon: "swap" }),
      button(t("pairAgain"), drawRound, { icon: "again" }),
      ending,
    ];
  if (!round || round.tables.every((seat) => seat.outcome && !seat.disputed))
    return [button(t("pairRound", rounds + 1), drawRound, { look: "primary" }), ending];
  const action = t("clock")[clock.running ? "pause" : "resume"];
  return (
    tournament.minutes > 0 &&
    button(
      [clockFace(), h("span", { class: "unseen" }, action)],
      sending("PUT", "/clock", { on: !clock.running }),
      {
        icon: clock.running ? "pause" : "play",
        "data-key": "clock",
      },
    )
  );
}

export async function roundScreen(latest, number) {
  const tournament =
    number && number < latest.rounds ? (await get(`/api/tournament?round=${number}`)).tournament : latest;
  const { round } = tournament;
  // Tables that need the judge come first.
  const urgent = (seat) => (seat.calls_judge || seat.disputed ? 1 : 0);
  const seats = [...(round?.tables ?? [])].sort((a, b) => urgent(b) - urgent(a));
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
        [titleOf(tournament), round && t("roundNumber", round.number)].filter(Boolean).join(" · "),
      ),
      tournament.rounds > 1 && Array.from({ length: tournament.rounds }, (_, n) => link(n + 1)),
    ),
    tournament.closed && podium(tournament),
    tournament.disputed_rounds.filter((n) => n !== round.number).map((n) => warning(t("disputeInRound", n))),
    round?.stale && warning(t("staleDraw")),
    round?.second_bye && warning(t("secondBye")),
    h("div", { class: "row" }, controls(tournament, round)),
    h(
      "p",
      { class: "soft" },
      [
        t("fieldSize", tournament.pairs.filter((pair) => pair.active).length, tournament.suggested_rounds),
        Number.isInteger(round?.seed) && t("drawnBy", round.seed),
      ]
        .filter(Boolean)
        .join(" "),
    ),
    round?.started && roundFindings(round.number),
    round && [
      h(
        "ul",
        { class: "table-cards" },
        seats.map((seat) => seatCard(tournament, round, seat)),
      ),
      byeLine(tournament, round),
    ],
  );
}
