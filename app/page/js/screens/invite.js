import { get, here, post, reporting } from "../core/api.js";
import { button, field, h, redraw, toast, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask, confirmed, openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { addTable, linksToOwnTables } from "./tables.js";

const code = (title, hint, { url, qr }, ...rest) =>
  h(
    "section",
    { class: "card stack code" },
    h("h2", {}, title),
    h("p", { class: "soft" }, hint),
    h("img", { src: qr, alt: t("qrCode", title) }),
    h("code", {}, url),
    rest,
  );

// Behind a tap, as anybody who can see the screen could scan it.
const showOwnersCode = reporting(async () => {
  const link = await get("/api/owner");
  const sheet = openSheet(t("ownersCode"));
  const renew = reporting(async () => {
    if (await confirmed(t("renewOwnersKey"), t("renewOwnersKeyHint"), "danger"))
      draw(await post("/api/owner"));
  });
  const draw = ({ url, qr }) =>
    sheet.show(
      h(
        "div",
        { class: "stack code" },
        url
          ? [
              h("p", {}, t("ownersCodeHint")),
              h("img", { src: qr, alt: t("qrCode", t("ownersCode")) }),
              h("code", {}, url),
            ]
          : warning(t("ownerNeedsHttps")),
        button(t("renewOwnersKey"), renew, { icon: "again" }),
      ),
    );
  draw(link);
});

export const ownersCodeButton = () => button(t("showOwnersCode"), showOwnersCode, { icon: "code" });

export async function inviteScreen() {
  const page = h("div", { class: "page stack" });
  const renew = reporting(async () => {
    if (
      !(await ask(t("renewKey"), [{ label: t("renewKey"), value: true, look: "primary" }], {
        hint: t("renewKeyHint"),
        layout: "stack",
      }))
    )
      return;
    draw(await post(`/api/invitation?table=${table.table}`));
    toast(t("keyRenewed"));
  });

  function draw(invitation) {
    redraw(
      page,
      h("h1", {}, t("invite")),
      !invitation.reachable && warning(t("notReachable")),
      h(
        "div",
        { class: "codes" },
        invitation.wifi &&
          code(t("wifi"), t("wifiHint"), {
            qr: invitation.wifi.qr,
            url: `${invitation.wifi.name} · ${invitation.wifi.password}`,
          }),
        code(
          t("toScore"),
          t("toScoreHint"),
          invitation.join,
          table.appliance &&
            h("a", { class: "button", href: here("/api/card.svg"), target: "_blank" }, t("printCard")),
          table.isOrganiser && button(t("renewKey"), renew, { icon: "again" }),
        ),
        code(
          t("toWatch"),
          t("toWatchHint"),
          invitation.watch,
          h("a", { class: "button", href: here("/tv") }, t("openTv")),
        ),
      ),
      table.isOrganiser &&
        table.tables.length === 1 &&
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, t("severalTables")),
          h("p", { class: "soft" }, t("severalTablesHint")),
          button(t("addTable"), addTable, { icon: "plus" }),
        ),
    );
  }

  draw(await get("/api/invitation"));
  return page;
}

// For a device without the key: how to get it.
export function joinScreen(keyWasOld = false) {
  const key = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const [, typed, query = ""] = key.value.trim().match(/([^/?]*)(\?table=\d+)?$/);
    location.assign(`/join/${encodeURIComponent(typed)}${query}`);
  };
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("join")),
    keyWasOld && warning(t("oldKey")),
    linksToOwnTables(),
    h("p", {}, t("joinHint")),
    h(
      "form",
      { class: "card stack", onsubmit },
      field(t("tableKey"), key),
      h("button", { class: "button primary" }, t("join")),
    ),
    h("a", { class: "button", href: here("/tv") }, t("toWatch")),
  );
}
