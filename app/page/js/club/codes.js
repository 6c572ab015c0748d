// The QR codes that the organiser shows: the one for all players, and one player's own.
import { get, post, reporting } from "../core/api.js";
import { button, h } from "../core/dom.js";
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

export const showPlayersCode = reporting(async () => {
  const first = await get("/api/night/link");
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
        h("p", { class: "soft" }, t("nightOnTv", `${new URL(link.url).origin}/night`)),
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
