// House rules: change them, save them under a name, or load them from a TOML file.
import { ApiError, call, form, post } from "../core/api.js";
import { button, chooseFile, field, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed, openSheet } from "../core/sheet.js";

const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value));
const labelOf = (key) => t("options")[key][0];
const valueName = (key, value) => t("options")[key][1]?.[value] ?? (asText(value) || "—");

// The table names an option by its key, which the form does not show.
const withLabel = ({ message, answer }) =>
  answer?.reason === "bad_option" ? message.replace(/^\w+/, (key) => `«${labelOf(key)}»`) : message;

export const rulesList = (rules) =>
  h(
    "table",
    { class: "figures" },
    h(
      "tbody",
      {},
      Object.entries(rules).map(([key, value]) =>
        h("tr", {}, h("td", {}, labelOf(key)), h("th", { scope: "row" }, valueName(key, value))),
      ),
    ),
  );

export function rulesSummary(rules) {
  const bonus =
    rules.capicua === "double" ? t("capicuaDoubles") : rules.capicua > 0 && t("capicuaOf", rules.capicua);
  const notes = [
    valueName("set", rules.set),
    rules.sides === "individual" && valueName("sides", rules.sides),
    t("toTarget", rules.target),
    rules.minutes > 0 && `${rules.minutes} min`,
    bonus,
  ];
  return notes.filter(Boolean).join(" · ");
}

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

// Resolves with { rules, options } to play by, and a fresh `catalogue` if something was saved.
export function editRules(catalogue, name, rules) {
  return new Promise((resolve) => {
    const sheet = openSheet(t("houseRules"), { onclose: resolve });
    const problem = h("div", { role: "alert" });
    const isSaved = Object.hasOwn(catalogue.saved, name);
    const saveAs = h("input", { maxlength: 40, value: isSaved ? name : "" });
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
    const fields = h(
      "form",
      { class: "stack", onsubmit: (event) => event.preventDefault() },
      Object.entries(rules).map(([key, value]) => [
        field(labelOf(key), control(key, value, catalogue.choices[key])),
        key === "capicua" && field(t("capicuaDoublesInstead"), doubles),
      ]),
    );

    // A capicúa has either its own points or doubles the hand, so each choice clears the other.
    const points = /** @type {HTMLInputElement} */ (fields.elements.namedItem("capicua"));
    points.oninput = () => (doubles.value = "false");
    doubles.onchange = () => doubles.value === "true" && (points.value = "0");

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
        if (!(error instanceof ApiError && error.answer?.reason === "rules_exist")) throw error;
        return (await confirmed(t("replace"), error.message, "danger")) && saved(await post(path, body));
      }
    }
    const apply = finishing(async () => {
      if (!fields.reportValidity()) return null;
      const options = {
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
        field(t("saveAs"), saveAs),
        fields,
        button(t("loadRules"), load, { icon: "load" }),
        isSaved && button(t("deleteRules"), remove, { look: "danger", icon: "remove" }),
      ],
      [problem, button(t("useRules"), apply, { look: "primary" })],
    );
  });
}
