import { speechSwitch } from "../camera/speech.js";
import { post, reporting } from "../core/api.js";
import { advanced, button, field, h, redraw, toast } from "../core/dom.js";
import { helpLink } from "../core/help.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { table } from "../core/table.js";
import { applyTheme } from "../core/theme.js";
import { refereeSwitch } from "../replay/referee.js";
import { deskCard, joinDeskButton } from "../tournament/at-table.js";
import { backups, exports } from "./files.js";
import { correctionsButton, yourTiles } from "./teach.js";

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
    helpLink("button"),
    h("a", { class: "button", href: "/home" }, t("orAClub")),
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
    deskCard(),
    table.isOrganiser &&
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, t("yourData")),
        h("p", { class: "soft" }, t("dataHint")),
        backups(),
      ),
    table.appliance &&
      (table.isOrganiser || table.isFamily) &&
      button(t("shutDown"), shutDown, { icon: "power", look: "danger" }),
    table.isOrganiser && advanced(exports(), correctionsButton(), joinDeskButton()),
    h("p", { class: "soft" }, t("licence")),
  );
}
