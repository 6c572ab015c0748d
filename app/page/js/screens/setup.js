// A new match. The last one's rules and names are already filled in.
import { get, post, reporting } from "../core/api.js";
import { button, group, h, icon, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { newId } from "../core/storage.js";
import { acceptMatch, table } from "../core/table.js";
import { namesForm, tellApart } from "../match/names-form.js";
import { morePresets } from "../match/presets.js";
import { editRules } from "../match/rules-form.js";
import { differences, rulesSummary } from "../match/rules-text.js";
import { namesBody, presetName, seatsOf } from "../match/sides.js";
import { targetChooser } from "../match/target.js";
import { pickPhoto, trySample } from "../photo/capture.js";

const USUAL_RULES = "parejas";
const DIFFERENCES_SHOWN = 4; // differences listed for rules that are not chosen; the chosen list all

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
  let chosen = last && Object.hasOwn(all(), last.preset) ? last.preset : USUAL_RULES;
  let rules = last?.rules ?? all()[chosen];
  const choices = h("div", { class: "presets" });
  const naming = h("div");
  let ownTarget = null; // a target chosen here, kept across presets with the same `worth`
  const more = morePresets(draw);
  const target = targetChooser((points) => {
    ownTarget = points;
    rules = { ...rules, target: points ?? all()[chosen].target };
    draw();
  });

  function draw() {
    const usual = all()[USUAL_RULES];
    const option = ([name, preset]) => {
      const kept = preset.worth === rules.worth ? ownTarget : null;
      const own = { ...preset, target: kept ?? preset.target };
      const onchange = () => {
        ownTarget = kept;
        [chosen, rules] = [name, own];
        draw();
      };
      const changed = name === chosen && differences(rules, own).some((key) => key !== "target");
      const summary =
        name === chosen ? rulesSummary(rules, usual) : rulesSummary(own, usual, DIFFERENCES_SHOWN);
      return h(
        "label",
        { class: name === chosen ? "preset chosen" : "preset" },
        h("input", { type: "radio", name: "rules", checked: name === chosen, onchange, "data-key": name }),
        h(
          "span",
          {},
          h("b", {}, presetName(name), changed && ` (${t("changed")})`),
          h("span", { class: "soft" }, summary),
        ),
      );
    };
    target.show(rules.target, rules.worth);
    const listed = Object.entries(all()).filter(([name]) => more.lists(name, chosen, catalogue.saved));
    redraw(choices, listed.map(option));
    redraw(naming, namesForm(names, rules.sides === "pairs", known));
  }

  async function changeRules() {
    const outcome = await editRules(catalogue, chosen, rules);
    if (!outcome) return;
    catalogue = outcome.catalogue ?? catalogue;
    ownTarget = null;
    [chosen, rules] = [outcome.rules, outcome.options ?? all()[outcome.rules]];
    draw();
  }

  async function start() {
    const match = await post("/api/matches", { id, rules: chosen, options: rules, ...namesBody(names) });
    page.removeAttribute("data-filling-in");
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
    table.camera.state === "off"
      ? h("a", { class: "button primary", href: "#/camera" }, icon("lens"), t("setUpCamera"))
      : h("p", { class: "row" }, icon("lens"), t("justPlay")),
    h(
      "div",
      { class: "choices" },
      button(
        t("trySample"),
        reporting(async () => trySample(await start())),
      ),
      button(t("choosePhoto"), () => pickPhoto(start)),
    ),
    table.isOrganiser && h("a", { class: "button quiet", href: "/desk" }, t("orTournament")),
  );
  const open = variant === "winners-stay" || Object.keys(names).length > 0;
  const page = h(
    "div",
    { class: "page stack", oninput: () => page.setAttribute("data-filling-in", "") },
    last
      ? h(
          "div",
          { class: "row heading" },
          h("h1", {}, t(variant ? "winnersStay" : "newMatch")),
          !variant && table.isOrganiser && h("a", { class: "button", href: "/desk" }, t("tournament")),
        )
      : welcome,
    last && !last.winner && last.hands.length > 0 && h("p", { class: "soft" }, t("unfinishedStays")),
    variant && naming,
    target.element,
    !variant && h("details", { open }, h("summary", {}, t("namesOptional")), naming),
    group(
      t("rules"),
      h(
        "div",
        { class: "stack" },
        h("p", { class: "soft" }, t("differFrom", presetName(USUAL_RULES))),
        choices,
      ),
    ),
    h("div", { class: "row even" }, more.element, button(t("changeRules"), changeRules)),
    h(
      "div",
      { class: "foot" },
      button(
        t("start"),
        reporting(async () => target.reportValidity() && (await tellApart(names)) && start()),
        { look: "primary" },
      ),
    ),
  );
  return page;
}
