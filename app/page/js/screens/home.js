// The organiser's home: the night, tournaments, players, the television, and the tables with their cameras.
import { hallCard } from "../camera/hall.js";
import { codeOnTelevision } from "../club/codes.js";
import { call, get } from "../core/api.js";
import { advanced, button, field, h, icon, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { nameInput } from "../match/names-form.js";
import { joinDeskButton } from "../tournament/at-table.js";
import { openForm } from "../tournament/forms.js";
import { roundName, titleOf } from "../tournament/parts.js";
import { streamButton } from "../tv/picker.js";
import { backups, exports } from "./files.js";
import { ownersCodeButton } from "./invite.js";
import { tablesCard } from "./tables.js";

const link = (href, label, look = "") => h("a", { class: `button ${look}`, href }, label);

const card = (picture, title, words, ...content) =>
  h(
    "section",
    { class: "card stack" },
    h("h2", {}, icon(picture), title),
    h("p", { class: "soft" }, words),
    content,
  );

/** @param {Schemas["ChannelView"]} channel */
function nightCard({ queue }) {
  const words = queue ? t("nightIsOpen", queue.parties.flat().length) : t("clubNightHint");
  return card(
    "more",
    t("clubNight"),
    words,
    link("/night", t(queue ? "seeTheLine" : "runANight"), "primary"),
  );
}

/** @param {Schemas["ChannelView"]} channel */
function tournamentCard({ tournament }) {
  const isOn = tournament && !tournament.closed;
  const words = isOn
    ? [titleOf(tournament), tournament.round && roundName(tournament.round)].filter(Boolean).join(" · ")
    : t("tournamentHint");
  return card(
    "flag",
    t("tournament"),
    words,
    link("/desk", t(isOn ? "toTheDesk" : "runTournament"), "primary"),
  );
}

const playersCard = () =>
  card(
    "plot",
    t("clubNav").players,
    t("playersHint"),
    h(
      "div",
      { class: "choices" },
      link("/night#/ranking", t("clubNav").ranking),
      link("/night#/players", t("theRoster")),
    ),
    link("/night#/past", t("pastResults"), "quiet"),
  );

/** @param {Schemas["ChannelView"]} channel */
async function televisionCard(channel) {
  const { watch } = await get("/api/channel/links");
  const address = h("code", { class: "address" }, watch.url.replace("http://", ""));
  return card(
    "screen",
    t("television"),
    t("televisionHint"),
    address,
    h("div", { class: "choices" }, link("/tables", t("openChannel")), streamButton()),
    codeOnTelevision(channel),
  );
}

const ownersCard = () => card("code", t("forTheOwner"), t("forTheOwnerHint"), ownersCodeButton());

const backupsCard = () => card("save", t("yourData"), t("dataHint"), backups());

// Each is given the channel's snapshot, and may be async. They are drawn once, in this order.
const CARDS = [
  nightCard,
  tournamentCard,
  playersCard,
  televisionCard,
  tablesCard,
  hallCard,
  ownersCard,
  backupsCard,
];

function heading(place) {
  const element = h("div", { class: "row heading" });
  const rename = () => {
    const input = nameInput({ value: place });
    openForm(t("placeName"), field(t("placeNameHint"), input), t("save"), async () => {
      ({ place } = await call("PATCH", "/api/channel", { place: input.value }));
      draw();
    });
  };
  const draw = () =>
    redraw(
      element,
      h("h1", {}, place || t("yourClub")),
      button(t(place ? "renamePlace" : "namePlace"), rename, { icon: "edit", look: "quiet" }),
    );
  draw();
  return element;
}

const forOthers = () =>
  h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("club")),
    h("p", {}, t("howToBeTheOwner")),
    h("p", { class: "soft" }, t("ownerOfAPi")),
    link("/tables", t("allTables")),
    table.keys.length > 0 && link("/night#/ranking", t("clubNav").ranking),
  );

export async function homeScreen() {
  if (!table.isOrganiser) return forOthers();
  const channel = await get("/api/channel");
  return h(
    "div",
    { class: "page stack home" },
    heading(channel.place),
    h("div", { class: "cards" }, await Promise.all(CARDS.map((draw) => draw(channel)))),
    advanced(exports(), joinDeskButton()),
  );
}
