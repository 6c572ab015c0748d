// A new match. The last one's rules and names are already filled in.
import { get, post, reporting } from "../core/api.js";
import { button, group, h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { newId } from "../core/storage.js";
import { acceptMatch, table } from "../core/table.js";
import { namesForm } from "../match/names-form.js";
import { editRules, rulesSummary } from "../match/rules-form.js";
import { namesBody, presetName, seatsOf } from "../match/sides.js";
import { pickPhoto, trySample } from "../photo/capture.js";

function namesFrom(last, winnersStay) {
  const staying = winnersStay && last?.winner && [last.winner, ...seatsOf(last.winner)];
  return Object.fromEntries(
    Object.entries(last?.names ?? {}).filter(([side]) => !staying || staying.includes(side)),
  );
}

export async function setupScreen(variant) {
  const [stored, known] = await Promise.all([get("/api/rules"), get("/api/names")]);
  let catalogue = stored;
  const last = table.match;
  const id = newId();
  const names = namesFrom(last, variant === "winners-stay");
  const all = () => ({ ...catalogue.presets, ...catalogue.saved });
  let chosen = last && Object.hasOwn(all(), last.preset) ? last.preset : "parejas";
  let rules = last?.rules ?? all()[chosen];
  const choices = h("div", { class: "presets" });
  const naming = h("div");

  function draw() {
    const option = ([name, own]) => {
      const onchange = () => {
        [chosen, rules] = [name, own];
        draw();
      };
      const changed = name === chosen && JSON.stringify(rules) !== JSON.stringify(own);
      return h(
        "label",
        { class: "preset" },
        h("input", { type: "radio", name: "rules", checked: name === chosen, onchange, "data-key": name }),
        h(
          "span",
          {},
          h("b", {}, presetName(name), changed && ` (${t("changed")})`),
          h("span", { class: "soft" }, rulesSummary(name === chosen ? rules : own)),
        ),
      );
    };
    redraw(choices, Object.entries(all()).map(option));
    redraw(naming, namesForm(names, rules.sides === "pairs", known));
  }

  async function changeRules() {
    const outcome = await editRules(catalogue, chosen, rules);
    if (!outcome) return;
    catalogue = outcome.catalogue ?? catalogue;
    [chosen, rules] = [outcome.rules, outcome.options ?? all()[outcome.rules]];
    draw();
  }

  async function start() {
    const match = await post("/api/matches", { id, rules: chosen, options: rules, ...namesBody(names) });
    acceptMatch(match);
    location.hash = "#/";
    return match;
  }

  draw();
  const welcome = h(
    "section",
    { class: "card stack welcome" },
    h("h1", {}, t("welcome")),
    h("p", {}, t("welcomeText")),
    h(
      "div",
      { class: "choices" },
      button(
        t("trySample"),
        reporting(async () => trySample(await start())),
      ),
      button(t("choosePhoto"), () => pickPhoto(start)),
    ),
  );
  const open = variant === "winners-stay" || Object.keys(names).length > 0;
  return h(
    "div",
    { class: "page stack" },
    last ? h("h1", {}, t(variant ? "winnersStay" : "newMatch")) : welcome,
    last && !last.winner && last.hands.length > 0 && h("p", { class: "soft" }, t("unfinishedStays")),
    variant && naming,
    group(t("rules"), choices),
    button(t("changeRules"), changeRules, { icon: "settings" }),
    !variant && h("details", { open }, h("summary", {}, t("namesOptional")), naming),
    h("div", { class: "foot" }, button(t("start"), reporting(start), { look: "primary" })),
  );
}
