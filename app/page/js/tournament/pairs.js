// Starting a tournament, and its list of pairs.
import { get } from "../core/api.js";
import { button, field, h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { rulesFor } from "../setup/games.js";
import { editRules } from "../setup/rules-form.js";
import { rulesSummary } from "../setup/rules-text.js";
import { presetName } from "../match/sides.js";
import { described, enterPairs } from "./entry.js";
import { openForm, select } from "./forms.js";
import { activeCount, hasWithdrawn, isIndividual, send, sending, tFor } from "./parts.js";
import { planButton, planFields } from "./plan.js";

export async function newTournament() {
  let catalogue = await get("/api/rules");
  const known = () => rulesFor("tournament", catalogue);
  const name = h("input", { maxlength: 40 });
  const [choice, summary] = [h("div"), h("p", { class: "soft" })];
  let preset, options;

  function choose(chosen, changed) {
    [preset, options] = [chosen, changed ?? catalogue.saved[chosen] ?? catalogue.presets[chosen]];
    const list = select(
      Object.keys(known()).map((one) => [one, presetName(one)]),
      preset,
    );
    list.onchange = () => choose(list.value);
    redraw(choice, field(t("rules"), list));
    summary.textContent = rulesSummary(options, catalogue.presets.parejas);
  }

  async function edit() {
    const edited = await editRules(catalogue, preset, options);
    catalogue = edited?.catalogue ?? catalogue;
    if (edited) choose(edited.rules, edited.options);
  }

  choose("sfda");
  const plan = planFields();
  openForm(
    t("newTournament"),
    [
      field(t("tournamentName"), name),
      plan.format,
      plan.third,
      choice,
      summary,
      button(t("changeRules"), edit),
      h("details", {}, h("summary", {}, t("tablesAndTieBreaks")), h("div", { class: "stack" }, plan.details)),
    ],
    t("createTournament"),
    async () => {
      await send("POST", "", { name: name.value, rules: preset, options, ...plan.read() });
      location.hash = plan.read().format === "rotating" ? "#/players" : "#/pairs";
    },
  );
}

/** @param {Tournament} tournament */
function editPair(tournament, pair, index) {
  const [name, ...players] = [pair.name, pair.players[0], pair.players[1]].map((value, n) =>
    h("input", { maxlength: 40, value: value ?? "", required: n === 0 }),
  );
  const kept = h("input", { type: "number", min: 1, max: tournament.plan.tables ?? 256, value: pair.table });
  const save = () =>
    send("PATCH", `/pairs/${index}`, {
      name: name.value,
      players: players.map((one) => one.value.trim()).filter(Boolean),
      table: kept.value ? Number(kept.value) : null,
    });
  openForm(
    pair.name,
    [
      field(tFor(tournament, "pair"), name),
      !isIndividual(tournament) && players.map((one, n) => field(`${t("player")} ${n + 1}`, one)),
      field(t("keptTable"), kept),
      h("p", { class: "soft" }, t("keptTableHint")),
    ],
    t("save"),
    save,
  );
}

/** @param {Tournament} tournament */
export function pairsScreen(tournament) {
  const active = activeCount(tournament);
  const enough = active >= (isIndividual(tournament) ? 4 : 2);
  const change = (pair) =>
    t(pair.active ? "withdraw" : hasWithdrawn(tournament, pair) ? "bringBack" : "admit");
  const row = (pair, index) =>
    h(
      "li",
      { class: "row" },
      described(pair, index),
      button("", () => editPair(tournament, pair, index), {
        look: "quiet",
        icon: "edit",
        "aria-label": t("correctTile", pair.name),
      }),
      button(change(pair), sending("PATCH", `/pairs/${index}`, { active: !pair.active }), {
        "aria-label": `${change(pair)}: ${pair.name}`,
      }),
    );
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, tFor(tournament, "entrants")),
    h(
      "p",
      {},
      enough
        ? tFor(tournament, "fieldSize", active, tournament.suggested_rounds)
        : tFor(tournament, "noPairsYet"),
    ),
    h(
      "div",
      { class: "row even" },
      button(tFor(tournament, "enterPairs"), enterPairs, { look: enough ? "" : "primary", icon: "plus" }),
      enough && !tournament.rounds && h("a", { class: "button primary", href: "#/" }, t("toTheDraw")),
    ),
    tournament.pairs.length > 0 && h("ul", { class: "card listed" }, tournament.pairs.map(row)),
    planButton(tournament),
  );
}
