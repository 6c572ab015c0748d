// What the desk, the projector and the printed sheets all show.
import { call, reporting } from "../core/api.js";
import { h, shield } from "../core/dom.js";
import { t } from "../core/language.js";
import { update } from "../core/table.js";
import { signed } from "../match/sides.js";

/** @param {Tournament} tournament */
export const pairName = (tournament, index) => tournament.pairs[index].name;
/** @param {{ name: string }} tournament */
export const titleOf = (tournament) => tournament.name || t("tournament");

export async function send(method, path, body) {
  shield();
  update(await call(method, `/api/tournament${path}`, body));
}

export const sending = (...request) => reporting(() => send(...request));

export const standingsTable = (rows) =>
  h(
    "table",
    { class: "figures standings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        t("standingsColumns").map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row) =>
        h(
          "tr",
          {},
          h("td", {}, row.rank),
          h("th", { scope: "row" }, row.pair),
          [row.wins, row.losses, signed(row.efectividad), row.points].map((figure) => h("td", {}, figure)),
        ),
      ),
    ),
  );

export const pointsOf = (seat) =>
  (seat.outcome?.points ?? seat.score ?? ["", ""]).map((points) => `${points}`.replace("-", "−"));

/** @param {Tournament} tournament */
export const pairingsTable = (tournament, seats, withScores) =>
  h(
    "table",
    { class: "figures pairings" },
    h(
      "thead",
      { class: "unseen" },
      h(
        "tr",
        {},
        [t("table"), t("pair"), t("score"), t("pair")].map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      seats.map((seat) => {
        const name = (side) =>
          h(
            "td",
            { class: seat.outcome?.winner === side ? "won" : null },
            pairName(tournament, seat.pairs[side]),
          );
        const score = withScores && seat.score ? pointsOf(seat).join(" : ") : t("against");
        return h("tr", {}, h("th", { scope: "row" }, seat.table), name(0), h("td", {}, score), name(1));
      }),
    ),
  );

/** @param {Tournament} tournament */
export const byeLine = (tournament, round) =>
  round.bye !== null && h("p", {}, t("rests", pairName(tournament, round.bye)));

export const podium = ({ standings }) =>
  h(
    "ol",
    { class: "podium" },
    standings.slice(0, 3).map((row) => h("li", {}, h("b", {}, row.rank), h("span", {}, row.pair))),
  );
