// What the computer and the phones say when Tranque's address has changed.
import { address, askForTheAddress, atTheComputer, handoverTo, typedSite } from "../core/address.js";
import { call, reporting } from "../core/api.js";
import { button, field, h, toast, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { carried, settleCarried } from "../core/outbox.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { onChange, table, update } from "../core/table.js";

const TOLD_FOR_SECONDS = 1800; // how long after a change a phone that scans anew is told of it
const MOST_NAMED = 4;

const strip = (text, action) => h("div", { class: "notice strip" }, h("p", {}, text), action);

export function addressNotices() {
  const { change } = address;
  return [
    address.stranded && !table.online && strip(t("addressMayHaveChanged"), button(t("look"), askWhere)),
    change && table.isOrganiser && strip(t("addressChanged", hostOf(change)), button(t("whatToDo"), explain)),
    change && !table.isOrganiser && table.hasKey && isNews(change) && strip(t("lookAtTheOldTab"), noted()),
    location.pathname === "/" && table.loaded && carried().length > 0 && brought(carried()),
  ];
}

const hostOf = (change) => new URL(change.address).host;

const isNews = (change) =>
  change.address === location.origin &&
  change.seconds_ago < TOLD_FOR_SECONDS &&
  Date.now() - recall("toldOfAddress", 0) > 1000 * TOLD_FOR_SECONDS;

const noted = () =>
  button(t("dismiss"), () => {
    remember("toldOfAddress", Date.now());
    update();
  });

function brought(items) {
  const labels = items.map((item) => item.label);
  const text = t("broughtAlong", items.length, labels.slice(0, MOST_NAMED).join("; "));
  if (!table.hasKey) return warning(`${text} ${t("scanToSend")}`);
  const discard = async () =>
    (await confirmed(t("discard"), labels.join("; "), "danger")) && settleCarried(false);
  return warning(
    text,
    h(
      "div",
      { class: "row even" },
      button(t("discard"), discard),
      button(t("sendThem"), () => settleCarried(true), { look: "primary" }),
    ),
  );
}

function askWhere() {
  const sheet = openSheet(t("newAddress"));
  const typed = h("input", {
    required: true,
    inputmode: "url",
    autocapitalize: "none",
    value: location.host,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const site = typedSite(typed.value);
    if (!site || site === location.origin) return toast(t(site ? "sameAddress" : "notAnAddress"));
    open(handoverTo(site), "_blank", "noopener"); // this page stays, in case the address is wrong
    sheet.close();
  };
  sheet.dialog.classList.add("new-address");
  sheet.show([
    h("p", {}, t("newAddressHint")),
    h(
      "form",
      { class: "stack", onsubmit },
      field(t("addressOnTheComputer"), typed),
      h("button", { class: "button primary" }, t("goThere")),
    ),
  ]);
}

function explain() {
  const { change } = address;
  const sheet = openSheet(t("newAddress"));
  const dismiss = reporting(async () => {
    await call("DELETE", "/api/address/change");
    await askForTheAddress();
    sheet.close();
  });
  const rescue = ({ url, qr }) => [
    h("img", { src: qr, alt: t("qrCode", new URL(url).host) }),
    h("code", {}, new URL(url).host),
  ];
  sheet.show(
    [
      h("h3", {}, hostOf(change)),
      t("afterAChange").map((step) => h("p", {}, step)),
      h("a", { class: "button", href: "/#/invite", onclick: sheet.close }, t("seeNewCodes")),
      h(
        "details",
        { class: "folded" },
        h("summary", {}, t("closedWithUnsent")),
        h("div", { class: "stack code" }, h("p", {}, t("closedWithUnsentHint")), change.rescue.map(rescue)),
      ),
    ],
    button(t("allAreBack"), dismiss, { look: "primary" }),
  );
}

let codesAreFor;

// The computer's own pages show QR codes, which hold the address.
function renewCodes() {
  const now = address.change?.address;
  const showsCodes = location.hash === "#/invite" || document.body.classList.contains("watching");
  const isNew = now && now !== codesAreFor && 1000 * address.change.seconds_ago + 1000 < performance.now();
  codesAreFor = now;
  if (atTheComputer && isNew && showsCodes && location.pathname !== "/overlay") location.reload();
}

function sayItFollowed() {
  if (!(table.loaded && recall("followed"))) return;
  remember("followed", null);
  remember("toldOfAddress", Date.now());
  if (!carried().length) toast(t("followedTheAddress"));
}

onChange(renewCodes);
onChange(sayItFollowed);
