// The owner's list of tables, and the way from one table to another.
import { cameraHealth } from "../camera/health.js";
import { call, reporting } from "../core/api.js";
import { button, h, icon, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask, confirmed } from "../core/sheet.js";
import { onChange, table } from "../core/table.js";
import { callTo, seatPlan } from "../match/calls.js";
import { nameOf, sidesOf, whoWon } from "../match/sides.js";

// The strip that names this phone's table, so that nobody scores on another's pad. One table needs none.
export const tableStrip = () =>
  location.pathname === "/" &&
  (table.tables.length > 1 || table.night) &&
  !table.removed &&
  location.hash !== "#/old-key" &&
  !(table.number && table.in_tournament) &&
  h(
    "a",
    { class: "table-strip", href: table.night ? "/night" : "/tables" },
    h("b", {}, t("tableNumber", table.table)),
    h("span", {}, table.night ? t("clubNav").queue : t("allTables")),
  );

// The tables that this phone may score at.
export const linksToOwnTables = () =>
  table.tables
    .filter((number) => table.isOrganiser || table.keys.includes(number))
    .map((number) => h("a", { class: "button", href: `/?table=${number}` }, t("scoreAt", number)));

export const removedScreen = () =>
  h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("tableWasRemoved", table.number)),
    h("p", {}, t(table.isOrganiser ? "chooseAnotherTable" : "scanAnotherTable")),
    linksToOwnTables(),
    h("a", { class: "button", href: "/tables" }, t("allTables")),
  );

export const addTable = reporting(async () => {
  let number = 2;
  while (table.tables.includes(number)) number++;
  await call("PUT", `/api/room/tables/${number}`);
  if (location.pathname !== "/home") location.assign("/home#/tables");
});

const removeTable = reporting(async () => {
  const options = table.tables.slice(1).map((value) => ({ label: t("tableNumber", value), value }));
  const number = await ask(t("removeTable"), options);
  if (number && (await confirmed(t("removeNumber", number), t("removeTableHint"), "danger")))
    await call("DELETE", `/api/room/tables/${number}`);
});

let refresh = () => {};
onChange(() => refresh());

// The owner's list of tables and their cameras. It keeps itself up to date.
export function tablesCard() {
  const card = h("section", { class: "stack wide" });
  let drawnAs;
  refresh = () => {
    const shape = JSON.stringify([table.room, table.cameras, table.night?.calls, table.overloaded]);
    if (shape === drawnAs) return;
    drawnAs = shape;
    redraw(
      card,
      h("h2", {}, icon("lens"), t("tablesAndCameras")),
      table.overloaded && warning(t("overloaded")),
      h("ul", { class: "glances" }, table.room.map(glance)),
      h(
        "div",
        { class: "row" },
        button(t("addTable"), addTable, { icon: "plus" }),
        h("a", { class: "button", href: "/night#/codes" }, icon("code"), t("papers").codes),
        table.tables.length > 1 && button(t("removeTable"), removeTable, { look: "quiet" }),
      ),
    );
  };
  refresh();
  if (location.hash === "#/tables") setTimeout(() => card.scrollIntoView());
  return card;
}

/** @param {Schemas["TableAtAGlance"]} one */
function glance({ table: number, match, camera }) {
  const side = (one) =>
    h(
      "p",
      { class: `glance-side ${match.winners.includes(one) ? "won" : ""}`, "data-side": one },
      h("span", {}, nameOf(match, one)),
      h("b", {}, String(match.score[one]).replace("-", "−")),
    );
  const call = callTo(number);
  const link = (section, words) => h("a", { href: `/?table=${number}#/${section}` }, words);
  return h(
    "li",
    { class: `card glance ${call ? "call" : ""}` },
    h(
      "a",
      { class: "glance-score", href: `/?table=${number}` },
      h("h2", {}, t(call ? "calledTo" : "tableNumber", number), camera === "watching" && icon("lens")),
      call
        ? seatPlan(call.seats)
        : [match && sidesOf(match).map(side), h("p", { class: "soft" }, stage(match))],
    ),
    cameraHealth(number),
    h(
      "p",
      { class: "glance-links" },
      link("", t("keepScore")),
      link("camera", t("camera")),
      !match?.tournament && link("invite", t("nav").invite),
    ),
  );
}

/** @param {Schemas["MatchAtAGlance"] | null} match */
function stage(match) {
  if (!match) return t("tableIsFree");
  if (match.winner) return whoWon(match);
  return [
    t("handNumber", match.next_hand),
    match.lowest_wins && t("lowestWins"),
    match.provisional && t("provisional"),
  ]
    .filter(Boolean)
    .join(" · ");
}
