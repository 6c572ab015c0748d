// Signing pairs up. A list is shown as it was understood before it counts.
import { form, post } from "../core/api.js";
import { button, chooseFile, field, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { openForm } from "./forms.js";
import { hasWithdrawn, send, tFor } from "./parts.js";

export const described = (pair, index) =>
  h(
    "span",
    { class: "grow" },
    h("b", {}, `${index + 1}. `, h("bdi", {}, pair.name)),
    h(
      "span",
      { class: "soft" },
      [
        ...pair.players,
        pair.table && t("keepsTable", pair.table),
        !pair.active &&
          tFor(table.tournament, hasWithdrawn(table.tournament, pair) ? "withdrawn" : "notInTheDraw"),
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  );

// Resolves with false if the sheet is dismissed.
const approved = (pairs, hint) =>
  new Promise((resolve) => {
    const sheet = openSheet(t("checkNames"), { onclose: () => resolve(false) });
    const accept = () => {
      resolve(true);
      sheet.close();
    };
    const rows = pairs.map((pair, index) => h("li", { class: "row" }, described(pair, index)));
    sheet.show(
      [hint && h("p", { class: "soft" }, hint), h("ul", { class: "listed" }, rows)],
      button(tFor(table.tournament, "enterThese", pairs.length), accept, { look: "primary" }),
    );
  });

async function enterText(text) {
  const { preview } = await post("/api/tournament/pairs?preview=true", { text });
  // Only a list is previewed: one typed line is entered at once.
  const isList = /[\n\t]/.test(text.trim());
  return (!isList || (await approved(preview))) && send("POST", "/pairs", { text });
}

async function enterFile() {
  // A copy, so that what is entered is what was shown, even if the file is saved again meanwhile.
  const file = new Blob([await (await chooseFile({})).arrayBuffer()]);
  const { preview } = await post("/api/tournament/import?preview=true", form({ file }));
  return (await approved(preview, t("garbledNames"))) && send("POST", "/import", form({ file }));
}

export function enterPairs() {
  const text = h("textarea", { rows: 7, required: true });
  openForm(
    tFor(table.tournament, "enterPairs"),
    [
      field(tFor(table.tournament, "onePairALine"), text),
      h("p", { class: "soft" }, tFor(table.tournament, "pairsHint")),
    ],
    tFor(table.tournament, "enterPairs"),
    () => enterText(text.value),
    [t("importPairs"), enterFile],
  );
}
