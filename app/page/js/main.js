import { ApiError } from "./core/api.js";
import { announce, button, h, icon, redraw, warning } from "./core/dom.js";
import { recall } from "./core/storage.js";
import { onChange, table, watchTable } from "./core/table.js";
import { applyTheme } from "./core/theme.js";
import { openKeypad } from "./match/keypad.js";
import { nameOf, sidesOf } from "./match/sides.js";
import { openReview } from "./photo/review.js";
import { historyScreen, pastMatchScreen } from "./screens/history.js";
import { inviteScreen, joinScreen } from "./screens/invite.js";
import { matchScreen } from "./screens/match.js";
import { notices } from "./screens/notices.js";
import { settingsScreen } from "./screens/settings.js";
import { setupScreen } from "./screens/setup.js";
import { tvScreen } from "./screens/tv.js";
import { language, t } from "./text/language.js";

const SECTIONS = { new: "plus", history: "history", invite: "code", settings: "settings" };

const screen = document.getElementById("screen");
let shown,
  lastScore,
  drawing = 0;

// A `live` screen is drawn again at each change; the others hold what is being typed.
function route() {
  const [section = "", detail] = location.hash.slice(2).split("/");
  if (location.pathname === "/tv") return { name: "tv", live: true, draw: () => tvScreen(table.match) };
  if (!table.hasKey) return { name: `join/${section}`, draw: () => joinScreen(section === "old-key") };
  const draw = {
    new: () => setupScreen(detail),
    history: () => (detail ? pastMatchScreen(detail) : historyScreen()),
    invite: inviteScreen,
    settings: settingsScreen,
  }[section in SECTIONS && section];
  if (draw) return { name: location.hash, section, draw };
  return table.match
    ? { name: "match", live: true, draw: () => matchScreen(table.match) }
    : { name: "welcome", draw: setupScreen };
}

function header(current) {
  const link = ([section, picture]) =>
    h(
      "a",
      { href: `#/${section}`, "aria-current": section === current ? "page" : null },
      icon(picture),
      t("nav")[section],
    );
  return [
    h(
      "a",
      { class: "brand", href: "#/", "aria-label": `Tranque: ${t("score")}` },
      h("img", { src: "/page/icon.svg", alt: "" }),
      "Tranque",
    ),
    table.hasKey && h("nav", {}, Object.entries(SECTIONS).map(link)),
  ];
}

async function content(draw) {
  try {
    return await draw();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return h(
      "div",
      { class: "page stack" },
      h("h1", { class: "unseen" }, "Tranque"),
      warning(error.message),
      button(t("tryAgain"), () => render(true)),
    );
  }
}

async function render(again = false) {
  const area = document.getElementById("notices");
  redraw(area, notices(), area.querySelector(".toast"));
  if (!table.loaded) return;
  const { name, section, live, draw } = route();
  const arriving = name !== shown;
  if (!(arriving || live || again)) return;
  const [first, mine] = [!shown, ++drawing];
  shown = name;
  redraw(document.getElementById("top"), header(section));
  const drawn = await content(draw);
  if (mine !== drawing) return;
  redraw(screen, drawn);
  const pad = live && screen.querySelector(".pad");
  if (pad) pad.scrollTop = pad.querySelector("table") ? pad.scrollHeight : 0;
  if (arriving) screen.scrollTop = 0;
  if (arriving && !first && !document.querySelector("dialog")) screen.focus();
  if (first && name === "match") reopenDrafts();
}

// A phone may drop the page while it sleeps, or while its camera is open.
function reopenDrafts() {
  const { match } = table;
  for (const [key, open] of [
    ["review", openReview],
    ["keypad", openKeypad],
  ]) {
    if (recall(key)?.match === match.id) open(match, recall(key));
  }
}

function speakScore() {
  const { match } = table;
  const score =
    match &&
    sidesOf(match)
      .map((side) => `${nameOf(match, side)} ${match.score[side]}`)
      .join(", ");
  if (score && lastScore && score !== lastScore)
    announce(match.winner ? `${score}. ${t("wins", nameOf(match, match.winner))}` : score);
  lastScore = score;
}

document.documentElement.lang = language;
document.body.classList.toggle("watching", location.pathname === "/tv");
screen.tabIndex = -1;
applyTheme();
onChange(render);
onChange(speakScore);
addEventListener("hashchange", () => render());
addEventListener("written", () => shown?.startsWith("#/history/") && render(true));
document.addEventListener("fullscreenchange", () => render());
watchTable();
