// What is unfinished, undecided or out of date: one list from the server, shown on every page.
import { post, reporting } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";
import { onChange, table } from "../core/table.js";
import { send } from "./parts.js";
import { settleTie } from "./ties.js";

// The kinds that a round's own screen shows in their place, on a card or beside its buttons.
const SHOWN_IN_THE_ROUND = ["calls_judge", "disputed", "no_result", "misplaced", "stale_draw"];

export const attendedButton = (match) =>
  button(
    t("attended"),
    reporting(() => post(`/api/matches/${match}/judge`, { waiting: false })),
  );

const voidTheFinal = reporting(
  async () => (await confirmed(t("voidTheFinal"), t("voidTheFinalHint"))) && send("DELETE", "/final"),
);

/**
 * @param {Tournament} tournament
 * @param {Schemas["Flag"]} flag
 */
function remedy(tournament, flag) {
  if (flag.reason === "calls_judge") return attendedButton(flag.match);
  if (flag.pairs.length) return button(t("settleTie"), () => settleTie(tournament, flag.pairs));
  if (flag.reason === "other_finalists") return !tournament.closed && button(t("voidTheFinal"), voidTheFinal);
  return flag.round && h("a", { class: "button", href: `#/round/${flag.round}` }, t("goToRound", flag.round));
}

// The flags for players, on the projector and on paper. A call for the judge is the desk's alone.
/** @param {Tournament} tournament */
export const publicFlags = ({ flags }) =>
  flags.filter((flag) => flag.reason !== "calls_judge").map((flag) => warning(said(flag)));

let refresh = () => {};
onChange(() => refresh());

// The desk's list with its buttons. It keeps itself up to date, as some screens are drawn only once.
// `shownRound` is the round on the screen, if any.
export function deskFlags(shownRound) {
  const list = h("div", { class: "flags stack on-screen", role: "status" });
  refresh = () => {
    const { tournament } = table;
    const isShown = (flag) => flag.round === shownRound && SHOWN_IN_THE_ROUND.includes(flag.reason);
    const flags = (tournament?.flags ?? []).filter((flag) => !isShown(flag));
    redraw(
      list,
      flags.map((flag) => warning(said(flag), remedy(tournament, flag))),
    );
  };
  refresh();
  return list;
}
