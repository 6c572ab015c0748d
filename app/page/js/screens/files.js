// The owner's backups and exports.
import { post, reporting } from "../core/api.js";
import { button, chooseFile, h, icon, toast } from "../core/dom.js";
import { t } from "../core/language.js";

const download = (href, label) => h("a", { class: "button", href, download: true }, icon("save"), t(label));

const restore = reporting(async () =>
  toast(t("restored", (await post("/api/restore", await chooseFile({}))).restored)),
);

export const backups = () =>
  h(
    "div",
    { class: "menu" },
    download("/api/backup", "downloadBackup"),
    button(t("restoreBackup"), restore, { icon: "load" }),
  );

export const exports = () => [
  download("/api/export.csv", "exportCsv"),
  download("/api/export.json", "exportJson"),
];
