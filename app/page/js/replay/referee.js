// Where the referee speaks by itself: on the match screen if it is switched on, and at the desk.
import { ApiError, call, get, reporting } from "../core/api.js";
import { h, redraw, toggle } from "../core/dom.js";
import { t } from "../core/language.js";
import { isJudge } from "../core/table.js";
import { fullName } from "../match/sides.js";
import { findingCard } from "./findings.js";
import { openReplay } from "./replay.js";

const DESK_PAUSE_MS = 2000;

// A live screen is drawn anew at each change, so each of these keeps its element and fills it later.
const atHome = { element: null, about: null };
const atDesk = { element: null, round: null, busy: false, stale: false };

async function unlessUnreachable(ask) {
  try {
    return await ask();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return null;
  }
}

function cards(match, findings, onChange) {
  const onShow = (finding) => openReplay(match, finding.event, { finding, onclose: onChange });
  return findings.map((finding) => findingCard(match, finding, { onShow, onChange }));
}

function fill(element, ...content) {
  redraw(element, content);
  element.hidden = !element.children.length;
}

// The open findings of the hand just played.
/** @param {Match} match */
export function refereeCard(match) {
  const hand = match.hands.at(-1);
  if (!(hand?.replay && isJudge(match))) return null;
  const about = `${match.id} ${hand.event} ${match.revision}`;
  if (!atHome.about?.startsWith(`${match.id} ${hand.event} `))
    atHome.element = h("section", { class: "card stack referee", hidden: true, "aria-label": t("referee") });
  const { element } = atHome;

  async function look() {
    const answer = await unlessUnreachable(async () =>
      match.tournament || (await get("/api/referee")).on
        ? get(`/api/matches/${match.id}/findings?hand=${hand.number}`)
        : { findings: [] },
    );
    if (atHome.about !== about) return;
    if (!answer) return void (atHome.about = `${about} again`);
    const open = answer.findings.filter((finding) => !finding.settled);
    fill(element, open.length > 0 && [h("h2", {}, t("refereeOn", hand.number)), cards(match, open, look)]);
  }

  if (atHome.about !== about) {
    atHome.about = about;
    look();
  }
  return element;
}

export async function refereeSwitch() {
  const element = h("div", { class: "stack" });
  const draw = ({ on }) => {
    const change = reporting(async () => {
      draw(await call("PUT", "/api/referee", { on: !on }));
      atHome.about = null;
    });
    redraw(element, toggle(t("refereeSpeaks"), on, change), h("p", { class: "soft" }, t("refereeHint")));
  };
  draw(await get("/api/referee"));
  return element;
}

// The desk asks for findings again only after a pause, as a room's state changes many times a second.
async function lookAtTheRound() {
  atDesk.stale = true;
  if (atDesk.busy) return;
  atDesk.busy = true;
  try {
    while (atDesk.stale) {
      atDesk.stale = false;
      await drawRound();
      await new Promise((resolve) => setTimeout(resolve, DESK_PAUSE_MS));
    }
  } finally {
    atDesk.busy = false;
  }
}

async function drawRound() {
  const { element, round } = atDesk;
  const answer = await unlessUnreachable(() => get(`/api/tournament/findings?round=${round}`));
  if (!answer) return;
  const ofTable = ({ table, match, findings }) =>
    findings.map((finding) =>
      h(
        "li",
        { class: "card stack referee" },
        h("h2", {}, t("refereeAt", table, finding.number)),
        h("p", { class: "soft" }, fullName(match, finding.seat)),
        cards(match, [finding], drawRound),
      ),
    );
  fill(element, answer.tables.map(ofTable));
}

// The findings that wait for the judge in a round that has started.
export function roundFindings(round) {
  if (atDesk.round !== round)
    Object.assign(atDesk, {
      round,
      element: h("ul", { class: "round-findings", hidden: true, "aria-label": t("referee") }),
    });
  lookAtTheRound();
  return atDesk.element;
}
