// A hand's or a match's record, out to a file and in from one.
import { get, post, reporting } from "../core/api.js";
import { button, chooseFile, h, icon, toast } from "../core/dom.js";
import { t } from "../core/language.js";

const saveLink = (href, label, onclick) =>
  h("a", { class: "button", href, download: true, onclick }, icon("save"), label);

/** @param {Match} match */
export const exportHand = (match, number) =>
  saveLink(`/api/matches/${match.id}/hands/${number}/record`, t("exportHand"));

// The link to a match's record. While a line has two versions it shows the server's refusal instead.
/** @param {Match} match */
export function exportMatch(match) {
  const href = `/api/matches/${match.id}/record`;
  const explain = (event) => {
    event.preventDefault();
    reporting(() => get(href))();
  };
  return saveLink(href, t("exportMatch"), match.questions.some((one) => one.write) ? explain : null);
}

export function importButton() {
  const choose = reporting(async () => {
    const { match, added } = await post("/api/imports", await chooseFile({}));
    location.hash = `#/history/${match.id}`;
    toast(t(added ? "recordImported" : "recordWasHere"));
  });
  return button(t("importRecord"), choose, { icon: "load" });
}
