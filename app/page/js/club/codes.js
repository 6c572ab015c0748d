// The QR codes that the organiser shows: the one for all players, and one player's own.
import { call, get, post, reporting } from "../core/api.js";
import { button, h, redraw, toggle } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed, openSheet } from "../core/sheet.js";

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
