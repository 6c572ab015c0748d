// A new match. The last one's rules and names are already filled in.
import { get, post, reporting } from "../core/api.js";
import { advanced, button, group, h, icon, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { newId } from "../core/storage.js";
import { acceptMatch, table } from "../core/table.js";
import { namesForm, tellApart } from "../match/names-form.js";
import { morePresets } from "../match/presets.js";
import { editRules } from "../setup/rules-form.js";
import { differences, labelOf, plainWords, rulesSummary, valueName } from "../setup/rules-text.js";
import { namesBody, presetName, seatsOf } from "../match/sides.js";
import { targetChooser } from "../setup/target.js";
import { pickPhoto, trySample } from "../photo/capture.js";

const USUAL_RULES = "parejas";
const DIFFERENCES_SHOWN = 4; // differences listed for saved rules that are not chosen; the chosen list all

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
  let ownSides = rules.sides === all()[chosen].sides ? null : rules.sides; // kept across presets too
  const sides = h("div", { class: "choices" });
  const more = morePresets(draw);
  const target = targetChooser((points) => {
    ownTarget = points;
    rules = { ...rules, target: points ?? all()[chosen].target };
    draw();
  });

  function draw() {
    const usual = { ...all()[USUAL_RULES], sides: rules.sides };
    const option = ([name, preset]) => {
      const kept = preset.worth === rules.worth ? ownTarget : null;
      const own = { ...preset, target: kept ?? preset.target, sides: ownSides ?? preset.sides };
      const onchange = () => {
        ownTarget = kept;
        [chosen, rules] = [name, own];
        draw();
      };
      const changed = name === chosen && differences(rules, own).some((key) => key !== "target");
      const words = !(changed || Object.hasOwn(catalogue.saved, name)) && plainWords(name);
      const summary =
        name === chosen
          ? rulesSummary(rules, usual)
          : words
            ? null
            : rulesSummary(own, usual, DIFFERENCES_SHOWN);
      return h(
        "label",
        { class: name === chosen ? "preset chosen" : "preset" },
        h("input", { type: "radio", name: "rules", checked: name === chosen, onchange, "data-key": name }),
        h(
          "span",
          {},
          h("b", {}, presetName(name), changed && ` (${t("changed")})`),
          words && h("span", {}, words),
          summary && h("span", { class: "soft" }, summary),
        ),
      );
    };
    const way = (value) => {
      const choose = () => {
        ownSides = value;
        rules = { ...rules, sides: value };
        draw();
      };
      return button(valueName("sides", value), choose, { "aria-pressed": rules.sides === value });
    };
    redraw(sides, catalogue.choices.sides.map(way));
    target.show(rules.target, rules.worth);
    const listed = Object.entries(all()).filter(([name]) => more.lists(name, chosen, catalogue.saved));
    redraw(choices, listed.map(option));
    redraw(naming, namesForm(names, rules.sides === "pairs", known));
  }

  async function changeRules() {
    const outcome = await editRules(catalogue, chosen, rules);
    if (!outcome) return;
    catalogue = outcome.catalogue ?? catalogue;
    [chosen, rules] = [outcome.rules, outcome.options ?? all()[outcome.rules]];
    [ownTarget, ownSides] = [null, rules.sides === all()[chosen].sides ? null : rules.sides];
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
    button(t("choosePhoto"), () => pickPhoto(start)),
    h("a", { class: "button quiet", href: "/home" }, t("orAClub")),
  );
  const open = variant === "winners-stay" || Object.keys(names).length > 0;
  const page = h(
    "div",
    { class: "page stack", oninput: () => page.setAttribute("data-filling-in", "") },
    last ? h("h1", {}, t(variant ? "winnersStay" : "newMatch")) : welcome,
    last && !last.winner && last.hands.length > 0 && h("p", { class: "soft" }, t("unfinishedStays")),
    variant && naming,
    group(labelOf("sides"), sides),
    target.element,
    !variant && h("details", { open }, h("summary", {}, t("namesOptional")), naming),
    group(t("rules"), choices),
    h("div", { class: "row even" }, more.element, button(t("changeRules"), changeRules)),
    !last &&
      advanced(
        button(
          t("trySample"),
          reporting(async () => trySample(await start())),
        ),
      ),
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
