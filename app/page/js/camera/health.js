// How the tables' cameras are doing: a line for each card, and what calls for somebody.
import { button, h, icon, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { table, update } from "../core/table.js";

// A table's signal, battery, seats and delay, and its worst trouble. Nothing if it has no camera.
export function cameraHealth(number) {
  const health = table.cameras?.[number];
  if (!health) return null;
  const { signal, battery, charging, seats, delay, trouble } = health;
  const facts = [
    t("signals")[signal],
    battery !== null && t("batteryLevel", battery, charging),
    seats && t("seatStates")[seats],
    delay !== null && t("cameraDelay", delay),
  ];
  return [
    trouble !== "lost" &&
      h(
        "p",
        { class: "camera-health soft" },
        icon("lens"),
        facts.map((fact) => fact && h("span", {}, fact)),
      ),
    trouble && warning(t("cameraTroubles")[trouble]),
  ];
}

// One line for each kind of trouble, with its tables. What is dismissed returns only if it happens again.
export function cameraCalls() {
  if (!table.cameras) return null;
  const troubled = Object.entries(table.cameras).filter(([, health]) => health.trouble);
  const nameOf = ([number, health]) => `${number} ${health.trouble}`;
  const known = recall("knownTroubles", []).filter((name) => troubled.map(nameOf).includes(name));
  remember("knownTroubles", known);
  return Object.entries(t("cameraTroubles")).map(([trouble, words]) => {
    const fresh = troubled.filter((one) => one[1].trouble === trouble && !known.includes(nameOf(one)));
    const numbers = fresh.map(([number]) => number);
    return (
      fresh.length > 0 &&
      dismissible(`${t("atTables", numbers)}: ${words}`, "knownTroubles", [...known, ...fresh.map(nameOf)])
    );
  });
}

// The line on a table's own phone. Once dismissed, it returns with the next loss or the next match.
export function cameraGone() {
  const loss = `${table.table} ${table.match?.id}`;
  if (table.camera.state === "watching" && recall("knownLoss")) remember("knownLoss", null);
  return (
    table.camera.state === "lost" &&
    recall("knownLoss") !== loss &&
    dismissible(t("cameraTroubles").lost, "knownLoss", loss)
  );
}

function dismissible(words, key, value) {
  const dismiss = () => {
    remember(key, value);
    update();
  };
  return h("div", { class: "notice strip" }, h("p", {}, words), button(t("understood"), dismiss));
}
