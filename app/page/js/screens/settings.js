import { speechSwitch } from "../camera/speech.js";
import { post, reporting } from "../core/api.js";
import { button, chooseFile, field, h, icon, redraw, toast } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { table } from "../core/table.js";
import { applyTheme } from "../core/theme.js";
import { refereeSwitch } from "../replay/referee.js";
import { tournamentSettings } from "../tournament/at-table.js";
import { yourTiles } from "./teach.js";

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

const shutDown = reporting(async () => {
  const options = [{ label: t("shutDown"), value: true, look: "primary" }];
  if (!(await ask(t("shutDown"), options, { hint: t("shutDownHint"), layout: "stack" }))) return;
  await post("/api/shutdown");
  toast(t("shuttingDown"));
});

function ownersSettings() {
  const download = (href, label) => h("a", { class: "button", href, download: true }, icon("save"), t(label));
  const restore = reporting(async () =>
    toast(t("restored", (await post("/api/restore", await chooseFile({}))).restored)),
  );
  return [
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
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("club")),
      h("div", { class: "menu" }, h("a", { class: "button", href: "/night" }, t("runAClub"))),
    ),
    tournamentSettings(),
  ];
}

export async function settingsScreen() {
  const speech = h("div", { class: "stack" });
  const drawSpeech = () => redraw(speech, speechSwitch(drawSpeech));
  drawSpeech();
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
      speech,
      button(t("forgetHolder"), forgetHolder),
    ),
    h("section", { class: "card stack" }, h("h2", {}, t("referee")), await refereeSwitch()),
    await yourTiles(),
    table.isOrganiser
      ? ownersSettings()
      : h(
          "section",
          { class: "card stack" },
          h("h2", {}, t("forTheOwner")),
          h("p", { class: "soft" }, t("ownersOnly")),
          h("a", { class: "button", href: "/night#/ranking" }, t("clubNav").ranking),
        ),
    table.appliance &&
      (table.isOrganiser || table.isFamily) &&
      button(t("shutDown"), shutDown, { icon: "power", look: "danger" }),
    h("p", { class: "soft" }, t("licence")),
  );
}
