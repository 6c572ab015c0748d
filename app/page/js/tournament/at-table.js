// What a match gains in a tournament, and how a table with its own Tranque joins one.
import { ApiError, call, get, post, reporting } from "../core/api.js";
import { button, field, h, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { isJudge, table } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";
import { openForm, select } from "./forms.js";

/** @param {Match} match */
export const isSettled = (match) =>
  Boolean(match.tournament && (table.typed_at_the_desk || table.desk?.settled));

// The desk takes a call even when the table may no longer score. One that cannot reach it waits with the hands.
const callTheJudge = reporting(async (/** @type {Match} */ match, waiting) => {
  const queue = () => write(match, "judge", { waiting }, t("callJudge"));
  if (match.tournament.remote || isJudge(match) || !table.online) return queue();
  try {
    await post(`/api/tournament/judge?table=${match.tournament.table}`, { waiting });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 0)) throw error;
    queue();
  }
});

const CAUSED_BY_A_CORRECTION = [
  "no_result",
  "misplaced",
  "stale_draw",
  "other_finalists",
  "tie_for_the_final",
];
const told = new Set();

// Tells a judge who has corrected a pad, away from the desk's screens, what that did to the tournament.
async function tellOfNewFlags() {
  const past = location.hash.match(/^#\/history\/(\w+)/)?.[1];
  const match = past ? await get(`/api/matches/${past}`) : table.match;
  if (!match?.tournament || !isJudge(match)) return;
  const { flags } = (await get("/api/tournament")).tournament;
  const now = flags.filter((flag) => CAUSED_BY_A_CORRECTION.includes(flag.reason)).map(said);
  const news = now.filter((words) => !told.has(words));
  told.clear();
  for (const words of now) told.add(words);
  if (news.length) toast(news.join(" "));
}

addEventListener("written", () => table.isOrganiser && reporting(tellOfNewFlags)());

/** @param {Match} match */
export function fixtureLine(match) {
  const { tournament, calls_judge: waiting } = match;
  const toggle = () => callTheJudge(match, !waiting);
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
      match.winner &&
        !isJudge(match) &&
        !tournament.remote &&
        h("p", { class: "soft" }, t("scanEachRound"), " ", h("a", { href: "/where" }, t("whereDoISit"))),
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
    !table.lockedOut && h("p", {}, t("noMatchHere")),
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
      location.assign("/#/");
    },
  );
}

export const joinDeskButton = () => !table.desk && button(t("joinDesk"), joinDesk, { icon: "flag" });

// The tournament that this table has joined, if any.
export function deskCard() {
  const { desk, isOrganiser } = table;
  if (!desk) return null;
  const leave = reporting(async () => {
    await call("DELETE", "/api/desk");
    location.hash = "#/";
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("tournament")),
    h("p", {}, [desk.tournament, `${t("table")} ${desk.table}`].filter(Boolean).join(" · ")),
    isOrganiser && button(t("leaveDesk"), leave),
  );
}
