// The organiser's QR codes: the one for all players, one player's own, and the tables' to print.
import { call, get, post, reporting } from "../core/api.js";
import { button, h, redraw, toggle, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";

const code = (title, hint, { url, qr }, ...rest) =>
  h(
    "div",
    { class: "stack code" },
    h("p", {}, hint),
    h("img", { src: qr, alt: t("qrCode", title) }),
    h("code", {}, url),
    rest,
  );

/** @param {Schemas["ChannelView"]} channel */
export function codeOnTelevision(channel) {
  const element = h("div", { class: "stack" });
  const draw = ({ shows_players_code: on }) => {
    const change = reporting(async () =>
      draw(await call("PATCH", "/api/channel", { shows_players_code: !on })),
    );
    redraw(element, toggle(t("codeOnTv"), on, change), h("p", { class: "soft" }, t("codeOnTvHint")));
  };
  draw(channel);
  return element;
}

export const showPlayersCode = reporting(async () => {
  const [first, channel] = await Promise.all([get("/api/night/link"), get("/api/channel")]);
  const onTelevision = codeOnTelevision(channel);
  const sheet = openSheet(t("playersCode"));
  const renew = reporting(async () => {
    if (await confirmed(t("renewPlayersCode"), t("renewPlayersCodeHint"), "danger"))
      show(await post("/api/night/link"));
  });
  const show = (link) =>
    sheet.show(
      code(
        t("playersCode"),
        t("playersCodeHint"),
        link,
        h("p", { class: "soft" }, t("nightOnTv", `${new URL(link.url).origin}/tables`)),
        onTelevision,
        button(t("renewPlayersCode"), renew, { look: "quiet" }),
      ),
    );
  show(first);
});

export async function showOwnCode({ id, name }) {
  if (!(await confirmed(t("makeOwnCode"), t("makeOwnCodeHint", name)))) return;
  const link = await post(`/api/players/${id}/link`);
  openSheet(t("ownCodeOf", name)).show(code(t("ownCodeOf", name), t("ownCodeHint", name), link));
}

const slip = (title, hint, qr, words) =>
  h(
    "section",
    { class: "slip stack code" },
    h("h2", {}, title),
    h("p", {}, hint),
    h("img", { src: qr, alt: t("qrCode", title) }),
    h("code", {}, words),
  );

// One slip for each table, to cut out and leave on it.
export async function tableCodesScreen() {
  const numbers = table.tables;
  const invitations = await Promise.all(numbers.map((number) => get(`/api/invitation?table=${number}`)));
  const [{ reachable, wifi }] = invitations;
  return h(
    "div",
    { class: "page stack" },
    h(
      "div",
      { class: "stack on-screen" },
      h(
        "div",
        { class: "row" },
        h("h1", { class: "grow" }, t("papers").codes),
        button(t("print"), () => print(), { look: "primary" }),
      ),
      h("p", { class: "soft" }, t("tableCodesHint")),
      !reachable && warning(t("notReachable")),
    ),
    h(
      "div",
      { class: "slips" },
      invitations.map(({ join }, n) =>
        slip(t("tableNumber", numbers[n]), t("scanToScore"), join.qr, join.url),
      ),
      wifi && slip(t("wifi"), t("wifiHint"), wifi.qr, `${wifi.name} · ${wifi.password}`),
    ),
  );
}
