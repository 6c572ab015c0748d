// Open a night, or change how the open one is played.
import { call, get, reporting } from "../core/api.js";
import { field, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { table } from "../core/table.js";
import { presetName } from "../match/sides.js";
import { rulesFor } from "../setup/games.js";
import { targetChooser } from "../setup/target.js";
import { openForm, select } from "../tournament/forms.js";

const MOST_TABLES = 50;
const MOST_WINS = [0, 2, 3, 4, 5];

export const setUpNight = reporting(async () => {
  const [catalogue, { match }] = await Promise.all([get("/api/rules"), get("/api/table")]);
  const known = rulesFor("queue", catalogue);
  const usual = { preset: "parejas", tables: table.tables.length, winners_stay: true, most_wins: 0 };
  const before = table.queue ??
    recall("night") ?? {
      ...usual,
      ...(match && !match.not_offered.queue && { preset: match.preset, rules: match.rules }),
    };
  const chosen = Object.hasOwn(known, before.preset) ? before.preset : usual.preset;
  let rules = before.rules ?? known[chosen];

  const tables = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MOST_TABLES,
    required: true,
    value: before.tables,
  });
  const stays = !before.winners_stay ? "rise" : before.split_winners ? "split" : "stay";
  const after = select(Object.entries(t("afterAMatchChoices")), stays);
  const limits = [...new Set([...MOST_WINS, before.most_wins])];
  const most = select(
    limits.map((wins) => [wins, wins || t("noLimit")]),
    before.most_wins,
  );
  const limit = field(t("mostWins"), most);
  const preset = select(
    Object.keys(known).map((name) => [name, presetName(name)]),
    chosen,
  );
  const target = targetChooser((points) => show({ ...rules, target: points ?? known[preset.value].target }));
  function show(changed = rules) {
    rules = changed;
    target.show(rules.target, rules.worth);
    limit.hidden = after.value === "rise";
  }
  preset.onchange = () => show(known[preset.value]);
  after.onchange = () => show();
  show();

  async function submit() {
    const queue = {
      tables: tables.valueAsNumber,
      winners_stay: after.value !== "rise",
      split_winners: after.value === "split",
      most_wins: Number(most.value),
    };
    await call("PUT", "/api/night", { ...queue, rules: preset.value, options: rules });
    remember("night", { ...queue, preset: preset.value, rules });
  }
  openForm(
    t(table.queue ? "nightRules" : "openNight"),
    [
      field(t("tables"), tables),
      field(t("afterAMatch"), after),
      limit,
      field(t("rules"), preset),
      target.element,
    ],
    t(table.queue ? "save" : "openNight"),
    submit,
  );
});
