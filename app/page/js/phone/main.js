// The page at /camera, which makes this phone a table's camera.
import { speakNews } from "../camera/speech.js";
import { ApiError, get } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { language, said, t } from "../core/language.js";
import { onChange, table, watchTable } from "../core/table.js";
import { applyTheme } from "../core/theme.js";
import { darkScreen } from "./dark.js";
import { film } from "./filming.js";
import { Lens } from "./lens.js";
import { Placing } from "./placing.js";
import { Policy } from "./policy.js";
import { Sender, note, tonight } from "./sender.js";
import { warningGuide } from "./warning.js";

const UNTOUCHED_MS = 120000; // then the preview goes dark by itself, if the seats are known

const [screen, notices] = ["screen", "notices"].map((id) => document.getElementById(id));

const refused = (answer, status) => (status === 401 || status === 403 ? t("scanAgain") : said(answer));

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
    const text = error.status ? refused(error.answer, error.status) : error.message;
    alone(warning(text), button(t("tryAgain"), leadToHttps));
  }
}

function beTheCamera() {
  const policy = new Policy();
  const [lens, sender] = [new Lens(draw), new Sender(policy, draw)];
  const placing = new Placing(lens.video, draw, () => setPlaced(true));
  const dark = h("section", { class: "dark" });
  let [placed, touchedAt, drawn] = [Boolean(tonight().placed), Date.now(), ""];

  function setPlaced(now) {
    note({ placed: (placed = now) });
    draw();
  }

  function takeOver() {
    placed = false;
    sender.takeOver();
    lens.start();
  }

  function troubles(isDark) {
    const { state, refusal } = sender;
    if (state === "replaced") return warning(t("replaced"), button(t("useThisAgain"), takeOver));
    const again = button(t("tryAgain"), () => lens.start());
    return [
      lens.problem && warning(t("lensProblems")[lens.problem], lens.problem === "denied" && again),
      state === "offline" && warning(t("keepingFrames")),
      state === "refused" && warning(refused(refusal, refusal.status)),
      table.camera.low_battery && warning(t("plugMeIn")),
      isDark && lens.mayDoze && warning(t("mayDoze")),
    ];
  }

  function draw() {
    const replaced = sender.state === "replaced";
    if (replaced) lens.stop();
    const isDark = replaced || (placed && table.camera.seated !== false);
    const filming = lens.live && sender.state === "sending";
    policy.eager = !isDark;
    placing.draw(!isDark);
    dark.hidden = !isDark;
    document.body.classList.toggle("is-dark", isDark);
    const [above, content] = [h("div", {}, troubles(isDark)), darkScreen(filming, () => setPlaced(false))];
    if (replaced) content.pop();
    const words = [above, ...content].map((one) => one?.textContent).join();
    if (words === drawn) return;
    drawn = words;
    redraw(notices, [...above.children], notices.querySelector(".toast"));
    redraw(dark, content);
  }

  screen.append(placing.element, dark);
  addEventListener("pointerdown", () => (touchedAt = Date.now()));
  addEventListener("keydown", () => (touchedAt = Date.now()));
  setInterval(() => {
    if (!placed && table.camera.seated && Date.now() - touchedAt > UNTOUCHED_MS) setPlaced(true);
    draw();
  }, 1000);
  onChange(draw);
  onChange(speakNews);
  watchTable();
  film(lens, policy, (frame) => sender.send(frame));
  if (sender.state !== "replaced") lens.start();
  draw();
}

document.documentElement.lang = language;
applyTheme();
if (isSecureContext) beTheCamera();
else leadToHttps();
