// What a match gains in a tournament, and how a table with its own Tranque joins one.
import { call, reporting } from "../core/api.js";
import { button, field, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { isJudge, table } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";
import { openForm, select } from "./forms.js";

/** @param {Match} match */
export const isSettled = (match) =>
  Boolean(match.tournament && (table.typed_at_the_desk || table.desk?.settled));

/** @param {Match} match */
export function fixtureLine(match) {
  const { tournament, calls_judge: waiting } = match;
  const toggle = () => write(match, "judge", { waiting: !waiting }, t("callJudge"));
  return (
    tournament && [
      h(
        "div",
        { class: "row" },
        h("b", { class: "grow fixture" }, t("roundAndTable", tournament.round, tournament.table)),
        isJudge(match)
          ? h("a", { class: "button", href: "/desk" }, t("backToDesk"))
          : !waiting && button(t("callJudge"), toggle, { icon: "flag" }),
      ),
      waiting && warning(t("judgeIsCalled"), button(t("attended"), toggle)),
      isSettled(match) && warning(t("typedAtTheDesk")),
    ]
  );
}

/** @param {Match} match */
export function giveRuling(match) {
  const reason = h("textarea", { rows: 3, maxlength: 300, required: true });
  const side = select(sidesOf(match).map((one) => [one, nameOf(match, one)]));
  const points = h("input", { type: "number", min: -1000, max: 1000, value: 0, required: true });
  openForm(
    t("ruling"),
    [field(t("reason"), reason), field(t("rulingPoints"), points), field(t("forWhom"), side)],
    t("save"),
    () =>
      write(
        match,
        "rulings",
        { reason: reason.value, side: side.value, points: Number(points.value) },
        t("ruling"),
      ),
  );
}

export const waitingForRound = () =>
  h(
    "div",
    { class: "page stack" },
    h("h1", {}, `${t("table")} ${table.number}`),
    h("p", {}, t("noMatchHere")),
    h("a", { class: "button", href: "/where" }, t("whereDoISit")),
    h("a", { class: "button", href: "/tables" }, t("allTables")),
  );

function joinDesk() {
  const [address, code] = ["192.168.1.20:8000", "3-abcdefghjk"].map((placeholder) =>
    h("input", { placeholder, required: true, autocapitalize: "none", spellcheck: "false" }),
  );
  openForm(
    t("joinDesk"),
    [h("p", {}, t("joinDeskHint")), field(t("deskAddress"), address), field(t("tableCode"), code)],
    t("joinDesk"),
    async () => {
      await call("PUT", "/api/desk", { address: address.value, code: code.value });
      location.hash = "#/";
    },
  );
}

export function tournamentSettings() {
  const { desk } = table;
  const leave = reporting(async () => {
    await call("DELETE", "/api/desk");
    location.hash = "#/";
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("tournament")),
    desk && h("p", {}, [desk.tournament, `${t("table")} ${desk.table}`].filter(Boolean).join(" · ")),
    h(
      "div",
      { class: "menu" },
      h("a", { class: "button", href: "/desk" }, t("runTournament")),
      desk ? button(t("leaveDesk"), leave) : button(t("joinDesk"), joinDesk),
    ),
  );
}
