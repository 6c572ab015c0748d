// The ranking of a period, and the seasons.
import { call, get, post, reporting } from "../core/api.js";
import { button, field, h, icon } from "../core/dom.js";
import { figures } from "../core/figures.js";
import { language, t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { table } from "../core/table.js";
import { nameInput } from "../match/names-form.js";
import { openForm, select } from "../tournament/forms.js";

export const periodQuery = (period) => new URLSearchParams(period ? { period } : {});

/** @param {Schemas["PeriodView"]} period */
export function periodName({ id, kind, name }) {
  if (kind !== "month") return name ?? t("periods")[kind] ?? id;
  return new Date(`${id}-15`).toLocaleDateString(language, { month: "long", year: "numeric" });
}

/** @param {Pick<Schemas["Ranking"], "period" | "periods">} ranking */
export function periodChooser({ period, periods }, hashOf) {
  const chooser = select(
    periods.map((one) => [one.id, periodName(one)]),
    period,
  );
  chooser.onchange = () => (location.hash = hashOf(chooser.value));
  return field(t("period"), chooser);
}

// A player with too few matches has none.
/** @param {Schemas["Ranked"]} player */
export const placeOf = ({ rank, provisional }) => (provisional ? null : rank);

export const playerLink = ({ id, name }, period, rank) =>
  h("a", { class: "person", href: `#/player/${id}/${period}` }, rank && `${rank}. `, name);

// Opens a period's ranking. The event redraws the screen even if the address stays the same.
function showPeriod(period) {
  location.hash = `#/ranking/${period}`;
  dispatchEvent(new Event("written"));
}

function newSeason() {
  const today = new Date().toLocaleDateString("sv");
  const [name, since] = [
    nameInput({ required: true }),
    h("input", { type: "date", required: true, value: today }),
  ];
  const fields = [
    h("p", {}, t("newSeasonHint")),
    field(t("seasonName"), name),
    field(t("seasonSince"), since),
  ];
  openForm(t("newSeason"), fields, t("save"), async () => {
    await post("/api/seasons", { name: name.value, since: since.value });
    showPeriod(`season-${since.value}`);
  });
}

const deleteSeason = reporting(async (period) => {
  if (await confirmed(t("deleteSeason"), t("deleteSeasonHint"), "danger"))
    showPeriod((await call("DELETE", `/api/seasons/${period}`)).period);
});

const saveSeason = reporting(async (period) => (await import("./season-page.js")).saveSeason(period));

export async function rankingScreen(asked) {
  const ranking = await get(`/api/ratings?${periodQuery(asked)}`);
  const { period, players } = ranking;
  const row = (one) => [playerLink(one, period, placeOf(one)), h("b", {}, one.rating), one.won, one.played];
  const [placed, provisional] = [players.filter(placeOf), players.filter((one) => !placeOf(one))];
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("clubNav").ranking),
    periodChooser(ranking, (id) => `#/ranking/${id}`),
    players.length
      ? figures(t("rankingColumns"), placed.map(row))
      : h("p", { class: "card soft" }, t("noRanking")),
    provisional.length > 0 && [
      h("h2", {}, t("noPlaceYet")),
      h("p", { class: "soft" }, t("matchesForAPlace", ranking.matches_for_a_place)),
      figures(t("rankingColumns"), provisional.map(row)),
    ],
    h("p", { class: "soft" }, t("ratingHint")),
    players.length > 0 && button(t("saveAsPage"), () => saveSeason(period), { icon: "save" }),
    table.isOrganiser && [
      button(t("newSeason"), newSeason, { icon: "plus" }),
      h("a", { class: "button", href: "#/past" }, icon("load"), t("pastResults")),
      period.startsWith("season-") &&
        button(t("deleteSeason"), () => deleteSeason(period), { look: "quiet" }),
    ],
  );
}
