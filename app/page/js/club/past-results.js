// Bringing a club's past matches in from a sheet, and taking an import back.
import { ApiError, call, form, get, post, reporting } from "../core/api.js";
import { button, chooseFile, h, redraw, toast, warning } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { ask, confirmed, openSheet } from "../core/sheet.js";
import { withMinus } from "../match/sides.js";

const PATH = "/api/past-results";
const MOST_NAMES = 60;

const day = (date) => new Date(date).toLocaleDateString(language, { dateStyle: "medium" });
const span = ({ since, until }) => [...new Set([day(since), day(until)])].join(" – ");

/** @param {Schemas["PastRow"]} match */
const row = ({ date, sides, points }) =>
  h(
    "li",
    {},
    h("p", { class: "soft" }, day(date)),
    sides.map((names, n) =>
      h(
        "p",
        { class: "row" },
        h(points[n] > points[1 - n] ? "b" : "span", { class: "grow" }, names.join(" / ")),
        h("b", {}, withMinus(points[n])),
      ),
    ),
  );

/** @param {Schemas["PastResults"]} preview */
function described(preview) {
  const { matches, known, new_players: names, first_matches: rows } = preview;
  return [
    h("p", {}, h("b", {}, t("pastSummary", matches, preview.players)), h("br"), span(preview)),
    known > 0 && h("p", {}, t("pastKnown", known)),
    preview.alike.map((group) => warning(t("pastAlike", group.join(", ")))),
    names.length > 0 &&
      h(
        "p",
        { class: "soft" },
        t("pastNewPlayers", names.length, names.slice(0, MOST_NAMES).join(", ")),
        names.length > MOST_NAMES && "…",
      ),
    h("ul", { class: "listed" }, rows.map(row)),
    matches > rows.length && h("p", { class: "soft" }, t("andMore", matches - rows.length)),
  ];
}

// Resolves with false if the sheet is dismissed.
const approved = (preview) =>
  new Promise((resolve) => {
    const sheet = openSheet(t("pastCheck"), { onclose: () => resolve(false) });
    const accept = () => {
      resolve(true);
      sheet.close();
    };
    sheet.show(described(preview), button(t("pastAccept", preview.matches), accept, { look: "primary" }));
  });

// `dates` is the order of day and month, once the organiser has had to say it.
async function bringIn(file, dates) {
  const query = dates ? `dates=${dates}` : "";
  let preview;
  try {
    preview = await post(`${PATH}?preview=true&${query}`, form({ file }));
  } catch (error) {
    if (!(error instanceof ApiError && error.answer?.reason === "ambiguous_date")) throw error;
    const orders = Object.entries(t("dateOrders")).map(([value, label]) => ({ value, label }));
    const order = await ask(t("whichDateOrder"), orders, { layout: "menu" });
    return order && bringIn(file, order);
  }
  if (!preview.matches) return toast(t("pastAllKnown"));
  if (!(await approved(preview))) return;
  const { matches } = await post(`${PATH}?${query}`, form({ file }));
  toast(t("pastImported", matches));
}

export async function pastResultsScreen() {
  const [problem, list] = [h("div", { role: "alert" }), h("div", { class: "stack" })];

  const takeBack = reporting(async ({ id, matches }) => {
    if (await confirmed(t("pastTakeBack"), t("pastTakeBackHint", matches), "danger"))
      show(await call("DELETE", `${PATH}/${id}`));
  });

  /** @param {Schemas["PastImports"]} answer */
  function show({ imports }) {
    const card = (one) =>
      h(
        "section",
        { class: "card stack" },
        h("h2", { class: "clipped" }, one.name),
        h("p", {}, t("pastCount", one.matches), " · ", span(one)),
        h(
          "div",
          { class: "choices" },
          h("a", { class: "button", href: "/night#/ranking/all" }, t("pastSeeRanking")),
          button(t("pastTakeBack"), () => takeBack(one), { look: "quiet" }),
        ),
      );
    redraw(list, imports.map(card));
  }

  // A refusal names a row to correct, so it stays on the screen.
  async function choose() {
    const chosen = await chooseFile({});
    redraw(problem);
    chooser.disabled = true;
    try {
      // A copy, so that what comes in is what was shown, even if the file is saved again meanwhile.
      await bringIn(new File([await chosen.arrayBuffer()], chosen.name));
      show(await get(PATH));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      redraw(problem, warning(error.message));
    } finally {
      chooser.disabled = false;
    }
  }

  const chooser = button(t("pastChoose"), choose, { look: "primary", icon: "load" });
  show(await get(PATH));
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("pastResults")),
    h("p", {}, t("pastHint")),
    h("p", { class: "soft" }, t("pastColumns")),
    chooser,
    problem,
    list,
  );
}
