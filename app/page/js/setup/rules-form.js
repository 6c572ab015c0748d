// House rules: change them, save them under a name, or load them from a TOML file.
import { ApiError, call, form, post } from "../core/api.js";
import { advanced, button, chooseFile, field, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { mayBePairs } from "./games.js";
import { asText, labelOf, optionsInUse, optionsOfTheGame, valueName } from "./rules-text.js";
import { usualTargets } from "./target.js";

// The form shows the other options at once, and folds these away.
const FOLDED = {
  counting: ["draw", "score_ends", "worth", "count", "streak", "tranque", "tie"],
  bonuses: ["capicua_needs", "chuchazo", "premios"],
  passes: [
    "opening_pass",
    "opening_pass_after",
    "opening_pass_mixed",
    "opening_pass_needs_partner",
    "all_pass",
    "pass_bonus_can_win",
  ],
  turns: ["first_opener", "next_opener", "after_tie", "direction"],
};

// The new match's own screen chooses these.
const CHOSEN_BEFORE = ["players", "lowest_wins"];

const choicesOf = (catalogue, key, rules) =>
  key === "set" ? (rules.lowest_wins ? [12, 9] : [6, 9]) : catalogue.choices[key];

// A refusal's text, with the option's label in place of its key, which the form does not show.
const withLabel = ({ message, answer }) =>
  answer?.reason === "bad_option" ? message.replace(/^\w+/, (key) => `«${labelOf(key)}»`) : message;

export const rulesList = (rules) =>
  h(
    "table",
    { class: "figures wraps" },
    h(
      "tbody",
      {},
      optionsInUse(rules).map((key) =>
        h("tr", {}, h("td", {}, labelOf(key)), h("th", { scope: "row" }, valueName(key, rules[key]))),
      ),
    ),
  );

function control(key, value, choices) {
  if (choices)
    return h(
      "select",
      { name: key },
      choices.map((choice) =>
        h("option", { value: String(choice), selected: choice === value }, valueName(key, choice)),
      ),
    );
  if (key === "premios")
    return h("input", { name: key, value: asText(value), placeholder: "100, 75, 50, 25" });
  return h("input", {
    name: key,
    type: "number",
    inputmode: "numeric",
    min: key === "target" ? 1 : 0,
    required: true,
    value: value === "double" ? 0 : value,
  });
}

// Options that change others. `doubles` says whether a capicúa doubles the hand.
function linkOptions(fields, doubles) {
  // A capicúa has either its own points or doubles the hand, so each choice clears the other.
  const named = (key) => /** @type {HTMLInputElement} */ (fields.elements.namedItem(key));
  const points = named("capicua");
  points.oninput = () => (doubles.value = "false");
  doubles.onchange = () => doubles.value === "true" && (points.value = "0");
  // The target follows `worth`, as 200 at one point a hand would never be reached.
  named("worth").onchange = () => (named("target").value = usualTargets(named("worth").value)[1]);
  // Points for a pass after a mixed tile also let any tile earn the pass, or they would never be paid.
  named("opening_pass_mixed").oninput = () =>
    named("opening_pass_mixed").valueAsNumber > 0 && (named("opening_pass_after").value = "any");
}

// Resolves with { rules, options } to play by, and a fresh `catalogue` if something was saved.
export function editRules(catalogue, name, rules) {
  return new Promise((resolve) => {
    const sheet = openSheet(t("houseRules"), { onclose: resolve });
    const problem = h("div", { role: "alert" });
    const isSaved = Object.hasOwn(catalogue.saved, name);
    const saveAs = h("input", { maxlength: 40, value: isSaved && table.isOrganiser ? name : "" });
    const doubles = h(
      "select",
      {},
      [false, true].map((value) =>
        h(
          "option",
          { value: String(value), selected: value === (rules.capicua === "double") },
          t(value ? "yes" : "no"),
        ),
      ),
    );
    const option = (key) => [
      field(labelOf(key), control(key, rules[key], choicesOf(catalogue, key, rules))),
      key === "capicua" && field(t("capicuaDoublesInstead"), doubles),
    ];
    const fold = ([title, keys]) =>
      h(
        "details",
        { class: "folded" },
        h("summary", {}, t("optionGroups")[title]),
        h("div", { class: "stack" }, keys.map(option)),
      );
    const folded = Object.values(FOLDED).flat();
    const asked = optionsOfTheGame(rules).filter(
      (key) => !CHOSEN_BEFORE.includes(key) && (key !== "sides" || mayBePairs(rules)),
    );
    const fields = h(
      "form",
      { class: "stack", onsubmit: (event) => event.preventDefault() },
      h("div", { class: "choices" }, asked.filter((key) => !folded.includes(key)).map(option)),
      !rules.lowest_wins && Object.entries(FOLDED).map(fold),
    );

    if (!rules.lowest_wins) linkOptions(fields, doubles);

    const finishing = (action) => async () => {
      try {
        const outcome = await action();
        if (!outcome) return;
        resolve(outcome);
        sheet.close();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        redraw(problem, warning(withLabel(error)));
      }
    };
    const saved = (fresh) => ({ catalogue: fresh, rules: fresh.name ?? "parejas" });
    async function save(path, body) {
      try {
        return saved(await post(`${path}?overwrite=false`, body));
      } catch (error) {
        const exists = error instanceof ApiError && error.answer?.reason === "rules_exist";
        if (!(exists && table.isOrganiser)) throw error;
        return (await confirmed(t("replace"), error.message, "danger")) && saved(await post(path, body));
      }
    }
    const apply = finishing(async () => {
      // Unfolds the options, as a browser cannot point at an invalid field that is hidden.
      fields.querySelector(":invalid")?.closest("details")?.setAttribute("open", "");
      if (!fields.reportValidity()) return null;
      const options = {
        ...rules,
        ...Object.fromEntries(new FormData(fields)),
        ...(doubles.value === "true" && { capicua: "double" }),
      };
      if (saveAs.value.trim()) return save("/api/rules", { name: saveAs.value, options });
      return { rules: name, options: await post("/api/rules/check", { options }) };
    });
    const load = finishing(async () => save("/api/rules/import", form({ file: await chooseFile({}) })));
    const remove = finishing(
      async () =>
        (await confirmed(t("deleteRules"), t("removeHint", name), "danger")) &&
        saved(await call("DELETE", `/api/rules?name=${encodeURIComponent(name)}`)),
    );

    sheet.show(
      [
        fields,
        (table.isOrganiser || table.isFamily) && [
          field(t("saveAs"), saveAs),
          advanced(button(t("loadRules"), load, { icon: "load" })),
        ],
        isSaved && table.isOrganiser && button(t("deleteRules"), remove, { look: "danger", icon: "remove" }),
      ],
      [problem, button(t("useRules"), apply, { look: "primary" })],
    );
  });
}
