// What needs saying on every screen: no connection, a write that was refused, a damaged file.
import { call, post, reporting } from "../core/api.js";
import { button, h, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { discard, nextHandNumber, waiting, write } from "../core/outbox.js";
import { newId } from "../core/storage.js";
import { table } from "../core/table.js";
import { changeCamera } from "./camera.js";

export function notices() {
  const unsent = waiting().filter((item) => !item.problem);
  const delay = unsent[0]?.delay;
  const offline = !table.online || (delay && !delay.message);
  return [
    offline && warning(t("offline", unsent.length)),
    !offline && delay && warning(`${said(delay)} ${t("keptToSend", unsent.length)}`),
    table.hasKey &&
      waiting()
        .filter((item) => item.problem)
        .map(refused),
    table.camera?.state === "lost" && warning(`${said(table.camera.problem)} ${t("cameraLost")}`),
    table.camera?.demo ? demo() : table.hasKey && unseated(table.camera),
    table.desk?.problem && warning(`${said(table.desk.problem)} ${t("playOn")}`),
    table.hasKey && table.damage && damage(table.damage),
  ];
}

// With the pairs the wrong way round, every hand would go to the losers.
const unseated = (camera) =>
  camera?.state === "watching" &&
  !camera.seated &&
  location.hash !== "#/camera" &&
  h(
    "div",
    { class: "notice strip" },
    h("p", {}, t("whoSitsWhere")),
    h("a", { class: "button", href: "#/camera" }, t("tell")),
  );

function demo() {
  const leave = button(
    t("leaveDemo"),
    reporting(() => changeCamera({ source: "auto" })),
  );
  return h("div", { class: "notice strip" }, h("p", {}, t("thisIsADemo")), table.hasKey && leave);
}

function refused(item) {
  const { match } = table;
  const sendAgain = (path, body, method) => () => {
    write(match, path, { ...body, id: newId() }, item.label, method);
    discard(item);
  };
  const { number, ...hand } = { ...item.body, evidence: undefined };
  const isHand = item.path === "hands" && match;
  const taken = isHand && item.match === match.id && item.problem.reason === "number_taken";
  const whole = { capicua: false, chuchazo: false, touched: false, leader: null, ...hand };
  return warning(
    `${t("notEntered", item.label)} ${said(item.problem)}`,
    h(
      "div",
      { class: "row even" },
      button(t("discard"), () => discard(item)),
      taken && button(t("replace"), sendAgain(`hands/${number}`, whole, "PATCH")),
      isHand &&
        !match.winner &&
        button(t("asNextHand"), sendAgain("hands", { ...item.body, number: nextHandNumber(match) })),
    ),
  );
}

function damage(notice) {
  const restore = reporting(async () => toast(t("restored", (await post("/api/restore/latest")).restored)));
  return warning(
    said(notice),
    h(
      "div",
      { class: "row even" },
      notice.has_backup && button(t("restoreLatest"), restore),
      button(
        t("dismiss"),
        reporting(() => call("DELETE", "/api/damage")),
      ),
    ),
  );
}
