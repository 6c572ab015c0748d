import { post, reporting } from "../core/api.js";
import { button, chooseFile, field, h, icon, toast } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { applyTheme } from "../core/theme.js";
import { t } from "../text/language.js";

function preference(key, names, then) {
  const onchange = ({ target }) => {
    remember(key, target.value || null);
    then();
  };
  const options = Object.entries({ "": t("automatic"), ...names });
  return field(
    t(key),
    h(
      "select",
      { onchange },
      options.map(([value, name]) => h("option", { value, selected: value === recall(key, "") }, name)),
    ),
  );
}

export function settingsScreen() {
  const download = (href, label) => h("a", { class: "button", href, download: true }, icon("save"), t(label));
  const restore = reporting(async () =>
    toast(t("restored", (await post("/api/restore", await chooseFile({}))).restored)),
  );
  const forgetHolder = () => {
    remember("holder", null);
    toast(t("holderForgotten"));
  };
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("settings")),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("thisPhone")),
      preference("language", { es: "Español", en: "English" }, () => location.reload()),
      preference("theme", t("themes"), applyTheme),
      button(t("forgetHolder"), forgetHolder),
    ),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("yourData")),
      h("p", { class: "soft" }, t("dataHint")),
      h(
        "div",
        { class: "menu" },
        download("/api/backup", "downloadBackup"),
        button(t("restoreBackup"), restore, { icon: "load" }),
        download("/api/export.csv", "exportCsv"),
        download("/api/export.json", "exportJson"),
      ),
    ),
    h("p", { class: "soft" }, t("licence")),
  );
}
