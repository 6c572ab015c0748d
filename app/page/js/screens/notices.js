// What needs saying on every screen: no connection, a write that was refused, a damaged file.
import { cameraCalls, cameraGone } from "../camera/health.js";
import { call, here, post, reporting } from "../core/api.js";
import { button, h, toast, warning } from "../core/dom.js";
import { helpLink } from "../core/help.js";
import { said, t } from "../core/language.js";
import { discard, sendAgain, waiting } from "../core/outbox.js";
import { WATCHING, table } from "../core/table.js";
import { hasCamera } from "../match/sides.js";
import { addressNotices } from "./address.js";
import { changeCamera } from "./camera.js";

// A screen that `asksForSeats` by itself needs no notice about them.
export function notices(asksForSeats) {
  const unsent = waiting().filter((item) => !item.problem);
  const delay = unsent[0]?.delay;
  const kept = unsent.filter((item) => !item.body.write).length;
  const offline = !table.online || (table.hasKey && delay && !delay.message);
  const lockedOut = location.pathname === "/" && !table.hasKey && !table.removed && table.lockedOut;
  const cause = table.hasKey ? delay : lockedOut;
  return [
    offline && withHelp(warning(t("offline", kept))),
    addressNotices(),
    !offline &&
      (cause || (table.loaded && table.removed && kept > 0)) &&
      warning([cause && said(cause), kept > 0 && t("keptToSend", kept)].filter(Boolean).join(" ")),
    table.hasKey &&
      waiting()
        .filter((item) => item.problem)
        .map(refused),
    !WATCHING && table.hasKey && aboutTheCamera(),
    !table.number && table.in_tournament && table.camera.state !== "off" && inTournament(),
    table.camera.demo
      ? demo()
      : table.camera.seats_to_confirm && hasCamera(table.match) && !asksForSeats && newView(),
    table.isOrganiser && location.pathname === "/desk" && cameraCalls(),
    table.desk?.problem && warning(`${said(table.desk.problem)} ${t("playOn")}`),
    table.runsTable && table.damage && damage(table.damage),
  ];
}

function withHelp(notice) {
  if (WATCHING || table.onChannel) return notice;
  notice.classList.add("strip");
  notice.append(helpLink("button", "connection"));
  return notice;
}

// Only for those who can do something about it. The camera's own screen says why it is lost.
function aboutTheCamera() {
  const { camera } = table;
  if (!hasCamera(table.match)) return null;
  return [
    location.hash === "#/camera"
      ? camera.state === "lost" && warning(`${said(camera.problem)} ${t("cameraLost")}`)
      : cameraGone(),
    camera.low_battery && camera.state !== "lost" && warning(t("batteryLow")),
    camera.overloaded && warning(t("overloaded")),
    !camera.demo && table.runsTable && unseated(camera),
  ];
}

// The notice that the seats are not set. If they were guessed wrong, every hand would go to the losers.
const unseated = (camera) =>
  camera?.state === "watching" &&
  !camera.seated &&
  location.hash !== "#/camera" &&
  h(
    "div",
    { class: "notice strip" },
    h("p", {}, t("whoSitsWhere")),
    h("a", { class: "button", href: here("/#/camera") }, t("tell")),
  );

const newView = () =>
  h(
    "div",
    { class: "notice strip" },
    h("p", {}, t("newView")),
    table.runsTable && h("a", { class: "button", href: here("/#/camera") }, t("look")),
  );

const inTournament = () =>
  h(
    "div",
    { class: "notice strip" },
    h("p", {}, t("playsTheTournament")),
    h("a", { class: "button", href: `${location.pathname}?table=1` }, t("toThatMatch")),
  );

function demo() {
  const leave = button(
    t("leaveDemo"),
    reporting(() => changeCamera({ source: "auto" })),
  );
  return h("div", { class: "notice strip" }, h("p", {}, t("thisIsADemo")), table.runsTable && leave);
}

const refused = (item) =>
  warning(
    `${t("notEntered", item.label)} ${said(item.problem)}`,
    h(
      "div",
      { class: "row even" },
      button(t("discard"), () => discard(item)),
      button(t("tryAgain"), () => sendAgain(item)),
    ),
  );

function damage(notice) {
  const restore = reporting(async () => toast(t("restored", (await post("/api/restore/latest")).restored)));
  if (!(table.isOrganiser || (table.isFamily && table.appliance)))
    return warning(`${said(notice)} ${t("tellTheOwner")}`);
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
