// Make a phone the table's camera: this one, or another by its QR code.
import { call, post, reporting } from "../core/api.js";
import { button, h, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { onChange, table } from "../core/table.js";

let shownCode;

// Closes the QR code's sheet once the other phone films.
onChange(() => {
  const watching = table.camera?.source === "phone" && table.camera.state === "watching";
  if (shownCode && watching && !shownCode.wasWatching) shownCode.sheet.close();
  if (shownCode) shownCode.wasWatching = watching;
});

const useThisPhone = reporting(async () => location.assign((await post("/api/camera/link")).path));

const showCode = reporting(async () => {
  const { url, qr, reachable } = await post("/api/camera/link");
  const sheet = openSheet(t("useAnotherPhone"), { onclose: () => (shownCode = null) });
  shownCode = { sheet, wasWatching: table.camera.source === "phone" && table.camera.state === "watching" };
  sheet.show(
    h(
      "div",
      { class: "stack code" },
      !reachable && warning(t("notReachable")),
      h("p", {}, t("scanWithTheSpare")),
      h("img", { src: qr, alt: t("qrCode", t("camera")) }),
      h("code", {}, url),
      h("p", { class: "soft" }, t("linkOnlyFilms")),
    ),
  );
});

const endLinks = reporting(async () => {
  if (!(await confirmed(t("endCameraLinks"), t("endCameraLinksHint"), "danger"))) return;
  await call("DELETE", "/api/camera/link");
  await call("PATCH", "/api/camera", { source: "none" });
});

export const useAPhone = () =>
  h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("aPhoneAsCamera")),
    h("p", { class: "soft" }, t("aPhoneAsCameraHint")),
    h(
      "div",
      { class: "menu" },
      button(t("useAnotherPhone"), showCode, { icon: "code", look: "primary" }),
      button(t("useThisPhone"), useThisPhone, { icon: "lens" }),
      table.runsTable &&
        table.camera.source === "phone" &&
        button(t("endCameraLinks"), endLinks, { icon: "remove" }),
    ),
  );
