// One match of a round, as the desk sees it.
import { cameraHealth } from "../camera/health.js";
import { reporting } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { ownClock } from "./clocks.js";
import { attendedButton } from "./flags.js";
import {
  isWaiting,
  markedName,
  pointsOf,
  rivalsText,
  send,
  sending,
  tFor,
  teamName,
  withdrawnFrom,
} from "./parts.js";
import { decide, typeResult } from "./results.js";

export const seatAt = (seat, at) => sending("POST", "/seat", { table: seat.table, at });

// The kinds of flag that a match has.
/** @param {Tournament} tournament */
export const flagsOn = ({ flags }, round, seat) =>
  flags.filter((flag) => flag.round === round.number && flag.table === seat.table).map((flag) => flag.reason);

/** @param {Tournament} tournament */
function misplacedWarning(tournament, round, seat) {
  const replay = reporting(async () => {
    if (await confirmed(t("playAgain"), t("playAgainHint", rivalsText(tournament, seat.rightful))))
      await send("POST", `/rounds/${round.number}/tables/${seat.table}/replay`);
  });
  return warning(t("misplaced"), seat.rightful && !tournament.closed && button(t("playAgain"), replay));
}

/** @param {Tournament} tournament */
export function tableCard(tournament, round, seat) {
  const status = seat.outcome ? t("endings")[seat.outcome.status] : seat.match && t("handCount", seat.hands);
  const side = (team, n) =>
    h(
      "p",
      { class: `row ${seat.outcome?.winner === n ? "won" : ""}` },
      h("span", { class: "grow clipped" }, markedName(tournament, team)),
      h("b", {}, pointsOf(seat)[n]),
    );
  const atItsTable = round.number === tournament.rounds && !seat.left_table;
  const href = atItsTable ? `/?table=${seat.at}` : `/#/history/${seat.match}`;
  const title = seat.at ? `${t("table")} ${seat.at}` : t(seat.outcome ? "noTable" : "waitsForATable");
  const gone = round.started && isWaiting(seat) ? withdrawnFrom(tournament, seat) : [];
  const [free] = round.free_tables;
  return h(
    "li",
    { class: "card stack table-card", "data-table": seat.table },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, title),
      ownClock(tournament, seat),
      h("span", { class: "soft" }, status),
    ),
    seat.for_third && h("p", { class: "soft" }, t("thirdPlace")),
    h("div", {}, seat.sides.map(side)),
    atItsTable && !tournament.closed && cameraHealth(seat.at),
    seat.rematch && warning(tFor(tournament, "isARematch")),
    gone.length > 0 && warning(t("hasWithdrawn", teamName(tournament, gone))),
    seat.misplaced && misplacedWarning(tournament, round, seat),
    seat.calls_judge && warning(t("callsTheJudge"), attendedButton(seat.match)),
    flagsOn(tournament, round, seat).includes("no_result") && warning(t("lostItsResult")),
    seat.disputed &&
      warning(
        t("twoVersions"),
        button(t("decide"), () => decide(tournament, round, seat)),
      ),
    round.started &&
      h(
        "div",
        { class: "choices" },
        seat.match && h("a", { class: "button", href }, t("pad")),
        isWaiting(seat) && free && button(t("toTable", free), seatAt(seat, free)),
        button(t("result"), () => typeResult(tournament, round, seat), {
          disabled: tournament.closed,
          "data-key": `result-${seat.table}`,
        }),
      ),
  );
}
