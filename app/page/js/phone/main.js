// The page at /camera, which makes this phone a table's camera.
import { ApiError, get } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { applyTheme } from "../core/theme.js";
import { beTheCamera } from "./camera.js";
import { warningGuide } from "./warning.js";

const [screen, notices] = ["screen", "notices"].map((id) => document.getElementById(id));

async function leadToHttps() {
  const alone = (...content) =>
    redraw(screen, h("div", { class: "guide stack" }, h("h1", {}, t("camera")), content));
  try {
    const { url, own_certificate: trusted } = await get("/api/camera/secure");
    if (!url) alone(warning(t("noHttps")));
    else if (trusted) location.replace(url);
    else redraw(screen, warningGuide(url));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    alone(warning(error.message), button(t("tryAgain"), leadToHttps));
  }
}

document.documentElement.lang = language;
applyTheme();
if (isSecureContext) beTheCamera(screen, notices);
else leadToHttps();
