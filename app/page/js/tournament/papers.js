// Sheets to print, files to export, and the audit trail.
import { get } from "../core/api.js";
import { button, h, icon, warning } from "../core/dom.js";
import { dateText, said, t } from "../core/language.js";
import { bracketView } from "./bracket.js";
import { publicFlags } from "./flags.js";
import {
  byTable,
  byeLine,
  markedName,
  pairingsTable,
  placeName,
  podium,
  roundName,
  standingsNote,
  standingsTable,
  tFor,
  titleOf,
} from "./parts.js";
import { saveTournamentButton } from "./saved-page.js";

const HANDS_ON_A_SHEET = 12;

/** @param {Tournament} tournament */
function scoreSheet(tournament, seat) {
  const names = seat.sides.map((team) => h("th", { scope: "col" }, markedName(tournament, team)));
  const rows = [...Array.from({ length: HANDS_ON_A_SHEET }, (_, n) => n + 1), ...t("sheetRows")];
  return h(
    "section",
    { class: "slip stack" },
    h("h2", {}, placeName(tournament.round, seat), !seat.at && ` · ${t("table")} ___`),
    h("p", { class: "soft" }, `${titleOf(tournament)} · ${t("toTarget", tournament.target)}`),
    tournament.round.stale && warning(t("oldDraw")),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("hand")), names)),
      h(
        "tbody",
        {},
        rows.map((name) => h("tr", {}, h("th", { scope: "row" }, name), h("td"), h("td"))),
      ),
    ),
  );
}

/** @param {Tournament} tournament */
async function tableCodes(tournament) {
  const { address, tables } = await get("/api/tournament/codes");
  return tables.map(({ code, qr }, index) =>
    h(
      "section",
      { class: "slip stack code" },
      h("h2", {}, `${t("table")} ${index + 1}`),
      h("p", {}, `${titleOf(tournament)}. ${t("scanToScore")}`),
      h("img", { src: qr, alt: t("qrCode", `${t("table")} ${index + 1}`) }),
      h("p", { class: "soft" }, t("forAPi")),
      h("code", {}, address),
      h("code", {}, code),
    ),
  );
}

// On the screen the desk's own list of flags is above it.
/** @param {Tournament} tournament */
const heading = (tournament, what) => [
  h("h2", {}, `${titleOf(tournament)} · ${what}`),
  h("div", { class: "on-paper" }, publicFlags(tournament)),
];

const SHEETS = {
  codes: async (tournament) => h("div", { class: "slips" }, await tableCodes(tournament)),
  pairings: (tournament) => [
    heading(tournament, roundName(tournament.round)),
    pairingsTable(tournament, byTable(tournament.round.tables)),
    byeLine(tournament, tournament.round),
  ],
  scores: (tournament) =>
    h(
      "div",
      { class: "slips" },
      tournament.round.tables.map((seat) => scoreSheet(tournament, seat)),
    ),
  standings: (tournament) => [
    heading(tournament, t("deskNav").standings),
    podium(tournament),
    standingsTable(tournament),
    standingsNote(tournament),
  ],
  bracket: (tournament) => [heading(tournament, t("papers").bracket), bracketView(tournament)],
};

/** @param {Tournament} tournament */
const canPrint = (tournament, name) =>
  Object.keys(SHEETS).includes(name) &&
  Boolean(
    { codes: !tournament.closed, standings: true, bracket: Boolean(tournament.bracket) }[name] ??
    tournament.round,
  );

// Whether that sheet is drawn from the tournament alone, and so can follow each change.
export const isLiveSheet = (name) => name !== "codes" && Object.keys(SHEETS).includes(name);

/** @param {Tournament} tournament */
export async function papersScreen(tournament, name) {
  if (canPrint(tournament, name))
    return h(
      "div",
      { class: `page stack ${name === "bracket" ? "wide" : ""}` },
      h(
        "div",
        { class: "row on-screen" },
        h("h1", { class: "grow" }, t("papers")[name]),
        button(t("print"), () => print(), { look: "primary" }),
      ),
      await SHEETS[name](tournament),
    );
  const link = (href, picture, label, download) =>
    h("a", { class: "button", href, download }, icon(picture), label);
  const file = (id, path, label) => link(`/api/tournament/${id}/${path}`, "save", label, true);
  const card = (title, ...links) =>
    h("section", { class: "card stack" }, h("h2", {}, title), h("div", { class: "menu" }, links));
  const earlier = (await get("/api/tournament/all")).tournaments.slice(1);
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("deskNav").papers),
    card(t("forTheVenue"), link("/room", "screen", t("projector")), link("/where", "code", t("whereDoISit"))),
    card(
      t("print"),
      Object.keys(SHEETS)
        .filter((one) => canPrint(tournament, one))
        .map((one) => link(`#/papers/${one}`, "picture", t("papers")[one])),
    ),
    card(
      t("exportTournament"),
      saveTournamentButton(),
      file(tournament.id, "tournament.xlsx", t("everythingXlsx")),
      Object.entries(t("sheetNames")).map(([sheet, label]) =>
        file(
          tournament.id,
          `${sheet}.csv`,
          `${sheet === "pairs" ? tFor(tournament, "entrants") : label} (CSV)`,
        ),
      ),
      link("#/audit", "history", t("sheetNames").audit),
    ),
    earlier.length > 0 &&
      card(
        t("earlierTournaments"),
        earlier.map((one) =>
          file(one.id, "tournament.xlsx", `${titleOf(one)} · ${dateText(one.created_at)}`),
        ),
      ),
  );
}

export async function auditScreen() {
  const { trail } = await get("/api/tournament/audit");
  const line = (step) =>
    h("li", {}, h("span", { class: "soft" }, dateText(step.date)), h("p", {}, said(step)));
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("sheetNames").audit),
    h("ul", { class: "card listed", tabindex: 0 }, trail.map(line)),
  );
}
