// For the owner: how many cameras this computer will carry, who follows each table, and the code for more laptops.
import { call, get, post, reporting } from "../core/api.js";
import { button, h, icon, redraw, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { confirmed } from "../core/sheet.js";

const POLL_MS = 2000;
const STARTING_PATIENCE_MS = 60000;

// It keeps itself up to date for as long as it is on the page.
export async function hallCard() {
  const card = h("section", { class: "card stack" });
  let drawnAs;
  let inviting = false;

  async function refresh() {
    const hall = await get("/api/workers");
    const shape = JSON.stringify([hall, inviting]);
    if (shape === drawnAs) return;
    drawnAs = shape;
    redraw(
      card,
      h("h2", {}, icon("screen"), t("manyCameras")),
      rehearsal(hall, rehearse),
      hall.workers.length > 0 && h("ul", { class: "listed" }, hall.workers.map(workerLine)),
      hall.code
        ? invitation(hall.code, sendAway)
        : button(t("addLaptop"), invite, { icon: "plus", disabled: inviting }),
    );
  }

  const rehearse = reporting(() => post("/api/workers/rehearsal").then(refresh));
  const invite = reporting(async () => {
    inviting = true;
    try {
      await refresh();
      await call("POST", "/api/workers/invitation", undefined, STARTING_PATIENCE_MS);
    } finally {
      inviting = false;
    }
    await refresh();
  });
  const sendAway = reporting(async () => {
    if (await confirmed(t("endLaptops"), t("endLaptopsHint"), "danger"))
      await call("DELETE", "/api/workers/invitation").then(refresh);
  });

  async function poll() {
    if (!card.isConnected) return;
    if (!document.hidden) await refresh().catch(() => {}); // the page says by itself that it is offline
    setTimeout(poll, POLL_MS);
  }

  await refresh();
  setTimeout(poll, POLL_MS);
  return card;
}

/** @param {Schemas["WorkersView"]} hall */
function rehearsal({ rehearsal: { running, capacity, problem } }, start) {
  const words = capacity && !running ? carried(capacity) : h("p", { class: "soft" }, t("rehearsalHint"));
  return [
    h("div", { class: "stack", role: "status" }, words),
    problem && !running && warning(said(problem)),
    button(t(running ? "rehearsing" : "rehearse"), start, { icon: "play", disabled: running }),
  ];
}

/** @param {Schemas["Capacity"]} capacity */
const carried = ({ cameras, megabits, megabits_each: each, gigabytes }) => [
  h("p", {}, h("b", {}, t("carries", cameras))),
  cameras > 0 && h("p", { class: "soft" }, t("camerasNeed", megabits, each, gigabytes)),
];

/** @param {Schemas["WorkerView"]} worker */
const workerLine = ({ name, here, tables, overloaded }) =>
  h(
    "li",
    {},
    h("b", {}, name),
    here && ` · ${t("thisComputer")}`,
    h("span", { class: "soft" }, tables.length ? t("atTables", tables) : t("noTablesYet")),
    overloaded && warning(t("workerIsLate")),
  );

function invitation(code, sendAway) {
  const command = h("code", { class: "address" }, `tranque worker ${code}`);
  // navigator.clipboard does not exist on plain http.
  const copy = () => {
    getSelection().selectAllChildren(command);
    toast(t(document.execCommand("copy") ? "copied" : "copyByHand"));
  };
  return [
    h("p", {}, t("onTheOtherLaptop")),
    command,
    h("p", { class: "soft" }, t("keepTheCode")),
    h(
      "div",
      { class: "choices" },
      button(t("copyCommand"), copy),
      button(t("endLaptops"), sendAway, { look: "quiet" }),
    ),
  ];
}
