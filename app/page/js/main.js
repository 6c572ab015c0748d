import { scoreInWords, speakNews } from "./camera/speech.js";
import { speakCalls } from "./camera/spoken-calls.js";
import { ApiError } from "./core/api.js";
import { announce, button, h, redraw, warning } from "./core/dom.js";
import { language, t } from "./core/language.js";
import { recall } from "./core/storage.js";
import { FOLLOWS_THE_FEATURED, WATCHING, onChange, shownMatch, table, watchTable } from "./core/table.js";
import { applyTheme } from "./core/theme.js";
import { openKeypad } from "./match/keypad.js";
import { hasCamera } from "./match/sides.js";
import { asShown } from "./match/unsent.js";
import { openReview } from "./photo/review.js";
import { openAddressedReplay } from "./replay/replay.js";
import { cameraScreen, phoneCameraScreen } from "./screens/camera.js";
import { keepThePadInView, notePadsPlace } from "./screens/crowding.js";
import { demoScreen } from "./screens/demo.js";
import { historyScreen, pastMatchScreen } from "./screens/history.js";
import { inviteScreen, joinScreen } from "./screens/invite.js";
import { calledScreen, matchScreen } from "./screens/match.js";
import { header } from "./screens/menu.js";
import { notices } from "./screens/notices.js";
import { settingsScreen } from "./screens/settings.js";
import { setupScreen } from "./screens/setup.js";
import { removedScreen, tableStrip } from "./screens/tables.js";
import { trainScreen } from "./screens/train.js";
import { waitingForRound } from "./tournament/at-table.js";
import { typeLeftovers } from "./train/keypad.js";
import { reviewLeftovers } from "./train/photo.js";

const SECTIONS = { new: "plus", camera: "lens", history: "history", invite: "code", settings: "settings" };

const OF_A_TOURNAMENT = ["/desk", "/where"].includes(location.pathname);
const OF_THE_ROOM = ["/tables", "/room", "/night"].includes(location.pathname);

// Screens that are loaded only where they are used: a fifth of the files, which a family never needs.
let onlookers, tournament, club, channel, home;
const loading = Promise.all([
  WATCHING || table.number ? import("./screens/tv.js") : null,
  OF_A_TOURNAMENT ? import("./tournament/routes.js") : null,
  location.pathname === "/night" ? import("./club/routes.js") : null,
  OF_THE_ROOM || FOLLOWS_THE_FEATURED ? import("./channel/screen.js") : null,
  location.pathname === "/home" ? import("./screens/home.js") : null,
]);

const screen = document.getElementById("screen");
let shown,
  lastScore,
  drawing = 0;

// A `live` screen is drawn again at each change; the others hold what is being typed.
function route() {
  const [section = "", detail, period] = location.hash.slice(2).split("/");
  if (FOLLOWS_THE_FEATURED) return { name: "tv", live: true, draw: channel.featuredOverlay };
  if (table.onChannel) return { name: "channel", live: true, draw: channel.channelScreen };
  if (club) return club.clubRoute(section, detail, period);
  if (WATCHING) return { name: "tv", live: true, draw: () => onlookers.tvScreen(shownMatch()) };
  const ofTournament = tournament?.tournamentRoute(section, detail);
  if (ofTournament) return ofTournament;
  if (home) return { name: `home/${table.isOrganiser}`, draw: home.homeScreen };
  if (table.removed && !table.in_tournament) return { name: "removed", live: true, draw: removedScreen };
  if (["old-key", "join"].includes(section) && !table.hasKey)
    return { name: `join/${section}`, draw: () => joinScreen(section === "old-key") };
  if (table.number && !table.runsTable && table.hasKey && section === "camera")
    return { name: "camera", section, draw: phoneCameraScreen };
  if (table.number && !(table.runsTable && isOfTheRoom()) && !sections()[section])
    return { name: "match", live: true, draw: atTable };
  if (!table.hasKey) return { name: "join", draw: joinScreen };
  const draw = {
    new: () => setupScreen(detail),
    history: () => (detail ? pastMatchScreen(detail) : historyScreen()),
    camera: cameraScreen,
    invite: inviteScreen,
    settings: settingsScreen,
  }[section in sections() && section];
  if (draw) return { name: location.hash, section, draw };
  if (table.camera.demo) return { name: "demo", live: true, draw: () => demoScreen(table.camera) };
  if (!table.match && table.night) return { name: "called", live: true, draw: calledScreen };
  return table.match && !isFillingInTheFirst()
    ? { name: "match", live: true, draw: scoring }
    : { name: "welcome", draw: setupScreen };
}

const scoring = () => (table.match.rules.lowest_wins ? trainScreen : matchScreen)(table.match);

// Whether somebody is typing the first match's names. The form then stays, even if the camera starts a match.
const isFillingInTheFirst = () =>
  shown === "welcome" && !table.match.revision && Boolean(screen.querySelector("[data-filling-in]"));

const isOfTheRoom = () => table.tables.includes(table.number) && !table.in_tournament;

function atTable() {
  // A tournament's guest has come for its match, and not for the table's own.
  if (table.hasKey && !table.runsTable && !table.in_tournament) return waitingForRound();
  if (!table.match)
    return table.tables.includes(table.number) && !table.hasKey
      ? onlookers.tvScreen(null)
      : waitingForRound();
  return table.hasKey ? scoring() : onlookers.tvScreen(table.match);
}

// The desk starts a tournament's matches, so its tables need little of the menu.
function sections() {
  if (club) return club.clubSections();
  if (location.pathname === "/desk") return table.isOrganiser ? tournament.deskSections() : {};
  if (location.pathname === "/home") return table.hasKey ? SECTIONS : {};
  if (!table.hasKey || table.onChannel || (table.removed && !table.in_tournament)) return {};
  if (!table.number || (table.runsTable && isOfTheRoom())) return SECTIONS;
  const isFree = table.runsTable && table.tables.includes(table.number) && table.match?.winner;
  return { ...(isFree && { new: SECTIONS.new }), camera: SECTIONS.camera };
}

// The camera is left out of the menu during a game that it cannot follow.
function offered(all, section) {
  const isUseless = !hasCamera(table.match) && !table.match.winner && section !== "camera";
  return Object.fromEntries(Object.entries(all).filter(([one]) => !(isUseless && one === "camera")));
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
  const asksForSeats = table.loaded && table.hasKey && ["match", "#/camera"].includes(route().name);
  redraw(area, tableStrip(), notices(asksForSeats), area.querySelector(".toast"));
  if (!table.loaded) return;
  const { name, section, live, draw } = route();
  const arriving = name !== shown;
  if (!(arriving || live || again)) return;
  const [first, mine] = [!shown, ++drawing];
  shown = name;
  document.body.classList.toggle("watching", WATCHING || name === "channel");
  document.documentElement.classList.toggle("on-channel", name === "channel");
  redraw(document.getElementById("top"), header(offered(sections(), section), section));
  const drawn = await content(draw);
  if (mine !== drawing) return;
  const restorePad = notePadsPlace(screen);
  keepThePadInView(screen, () => redraw(screen, drawn));
  if (name === "channel") channel.fitChannel(screen);
  if (live) restorePad();
  if (arriving) screen.scrollTop = 0;
  if (arriving && !first && !document.querySelector("dialog")) screen.focus();
  if (first && !WATCHING) openAddressedReplay();
  if (first && name === "match" && table.match) reopenDrafts();
}

// Reopens a half-entered hand, as a phone may drop the page while it sleeps or its camera is open.
function reopenDrafts() {
  const { match } = table;
  const drafts = {
    review: openReview,
    keypad: openKeypad,
    typedLeftovers: typeLeftovers,
    photographedLeftovers: reviewLeftovers,
  };
  for (const [key, open] of Object.entries(drafts)) {
    if (recall(key)?.match === match.id) open(match, recall(key));
  }
}

function announceScore() {
  const score = table.match && scoreInWords(asShown(table.match));
  if (score && lastScore && score !== lastScore) announce(score);
  lastScore = score;
}

document.documentElement.lang = language;
document.body.classList.toggle("watching", WATCHING);
screen.tabIndex = -1;
applyTheme();
onChange(render);
onChange(announceScore);
onChange(speakNews);
onChange(speakCalls);
addEventListener("hashchange", () => render());
addEventListener("written", () => /^#\/(history|ranking)\//.test(shown) && render(true));
document.addEventListener("fullscreenchange", () => render());
loading.then((modules) => {
  [onlookers, tournament, club, channel, home] = modules;
  watchTable();
});
