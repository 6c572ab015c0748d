// A new match. The last one's rules and names are already filled in.
import { get, post, reporting } from "../core/api.js";
import { advanced, button, group, h, icon, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { newId } from "../core/storage.js";
import { acceptMatch, table } from "../core/table.js";
import { keepNumbers, namesForm, tellApart } from "../match/names-form.js";
import { morePresets } from "../match/presets.js";
import {
  GAMES,
  gameChooser,
  gameOf,
  mayBePairs,
  mostPlayers,
  playersChooser,
  seated,
  trainChooser,
} from "../setup/games.js";
import { editRules } from "../setup/rules-form.js";
import { differences, plainWords, rulesSummary } from "../setup/rules-text.js";
import { namesBody, presetName, seatsOf } from "../match/sides.js";
import { targetChooser } from "../setup/target.js";
import { hasSample, trySample } from "../photo/capture.js";
import { pickPhoto } from "./photo.js";

const DIFFERENCES_SHOWN = 4; // differences listed for saved rules that are not chosen; the chosen list all

function namesFrom(last, winnersStay) {
  const staying = winnersStay && last?.winner && [last.winner, ...seatsOf(last.winner)];
  return Object.fromEntries(
    Object.entries(last?.names ?? {}).filter(([side]) => !staying || staying.includes(side)),
  );
}

// Who plays, where that is not four as the preset seats them.
const companyOf = (rules, preset) => ({
  players: rules.players === 4 && preset.players === 4 ? null : rules.players,
  sides: mayBePairs(rules) && rules.sides !== preset.sides ? rules.sides : null,
});

export async function setupScreen(variant) {
  const [stored, known] = await Promise.all([get("/api/rules"), get("/api/names")]);
  let catalogue = stored;
  const last = table.match;
  const id = newId();
  const names = namesFrom(last, variant === "winners-stay");
  const all = () => ({ ...catalogue.presets, ...catalogue.saved });
  let chosen = last && Object.hasOwn(all(), last.preset) ? last.preset : GAMES[gameOf(last?.rules ?? {})];
  let rules = last?.rules ?? all()[chosen];
  let drawn = rules; // as the names were last shown
  const choices = h("div", { class: "presets" });
  const naming = h("div");
  const open = Object.keys(names).length > 0;
  const folded = h("details", { open }, h("summary", {}, t("namesOptional")), !variant && naming);
  let ownTarget = null; // a target chosen here, kept across presets with the same `worth`
  let company = companyOf(rules, all()[chosen]); // kept across presets too
  let displaced = null; // the game that too many players ruled out, until the rules are next changed
  const [asking, ofTheTrain] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const sample = advanced(
    button(
      t("trySample"),
      reporting(async () => trySample(await start())),
    ),
  );
  const more = morePresets(draw);
  const target = targetChooser((points) => {
    ownTarget = points;
    rules = { ...rules, target: points ?? all()[chosen].target };
    draw();
  });

  function change(options) {
    [rules, displaced] = [{ ...rules, ...options }, null];
    draw();
  }

  function onGame(game) {
    displaced = null;
    if (game === gameOf(rules)) return;
    [chosen, ownTarget] = [GAMES[game], null];
    change(seated(all()[chosen], company));
  }

  function onCompany(changes) {
    company = { ...company, ...changes };
    const before = displaced ?? { chosen, rules, ownTarget };
    const tooMany = company.players > mostPlayers(gameOf(before.rules));
    ({ chosen, rules, ownTarget } = before);
    if (tooMany) onGame("train");
    else change(seated({ ...rules, sides: all()[chosen].sides }, company));
    if (tooMany) displaced = before;
  }

  function draw() {
    const game = gameOf(rules);
    const usual = { ...all()[GAMES[game]], players: rules.players, sides: rules.sides };
    const option = ([name, preset]) => {
      const kept = preset.worth === rules.worth ? ownTarget : null;
      const own = seated({ ...preset, target: kept ?? preset.target }, company);
      const onchange = () => {
        ownTarget = kept;
        [chosen, rules, displaced] = [name, own, null];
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
    const [onPlayers, onSides] = [
      (players) => onCompany({ players }),
      (sides) => onCompany({ players: 4, sides }),
    ];
    redraw(asking, playersChooser(rules, { onPlayers, onSides }), gameChooser(rules, onGame));
    redraw(ofTheTrain, game === "train" && trainChooser(rules, change));
    target.element.hidden = game === "train";
    ofTheTrain.hidden = game !== "train";
    more.showFor(game === "block");
    sample.hidden = !hasSample(rules);
    if (game === "train") folded.open = true;
    target.show(rules.target, rules.worth);
    const listed = Object.entries(all()).filter(
      ([name, preset]) => name === chosen || (gameOf(preset) === game && more.lists(name, catalogue.saved)),
    );
    redraw(choices, listed.map(option));
    keepNumbers(names, drawn, rules);
    drawn = rules;
    redraw(naming, namesForm(names, rules, known));
  }

  async function changeRules() {
    const outcome = await editRules(catalogue, chosen, rules);
    if (!outcome) return;
    catalogue = outcome.catalogue ?? catalogue;
    [chosen, rules] = [outcome.rules, outcome.options ?? all()[outcome.rules]];
    [ownTarget, displaced, company] = [null, null, companyOf(rules, all()[chosen])];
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
  const page = h(
    "div",
    { class: "page stack", oninput: () => page.setAttribute("data-filling-in", "") },
    last ? h("h1", {}, t(variant ? "winnersStay" : "newMatch")) : welcome,
    last && !last.winner && last.hands.length > 0 && h("p", { class: "soft" }, t("unfinishedStays")),
    variant && naming,
    asking,
    target.element,
    ofTheTrain,
    !variant && folded,
    group(t("rules"), choices),
    h("div", { class: "row even" }, more.element, button(t("changeRules"), changeRules)),
    !last && sample,
    h(
      "div",
      { class: "foot" },
      button(
        t("start"),
        reporting(
          async () =>
            (rules.lowest_wins || target.reportValidity()) && (await tellApart(names, rules)) && start(),
        ),
        { look: "primary" },
      ),
    ),
  );
  return page;
}
