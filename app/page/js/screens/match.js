// The table's current match, on a phone that keeps score.
import { liveChain } from "../camera/chain.js";
import { newViewCard } from "../camera/new-view.js";
import { remarkCard } from "../camera/remarks.js";
import { waitingResult } from "../camera/waiting.js";
import { get, post, reporting } from "../core/api.js";
import { button, h, shield, toast, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { takeBack, unsent, write } from "../core/outbox.js";
import { author } from "../core/storage.js";
import { acceptMatch, mayChange, table } from "../core/table.js";
import { board, salida, tally, victory } from "../match/board.js";
import { callCard, callTo, nextUp, startCalled } from "../match/calls.js";
import { openCard } from "../match/card.js";
import { clockFace, isTimed, timeIsUp } from "../match/clock.js";
import { endsButtons } from "../match/ends.js";
import { typeHand } from "../match/keypad.js";
import { pad } from "../match/pad.js";
import { passButtons } from "../match/passes.js";
import { plot } from "../match/plot.js";
import { firstQuestion } from "../match/questions.js";
import { hasCamera, inPairs, nameOf, namesBody, seatsOf, withScore } from "../match/sides.js";
import { asShown, asWritten } from "../match/unsent.js";
import { refereeCard } from "../replay/referee.js";
import { fixtureLine, isSettled } from "../tournament/at-table.js";
import { openLine } from "./line.js";
import { chooseOpener, openMore, rename } from "./more.js";
import { pickPhoto, takePhoto } from "./photo.js";

/** @param {Match} match */
export function matchScreen(match) {
  const call = table.runsTable ? callTo() : undefined;
  const shown = isSettled(match) ? { ...match, isUnsent: false, next: null } : asShown(match);
  // A win that is still unsent leaves the pad open, as a rematch cannot start without the server.
  const isOver = Boolean(match.winner && shown.winner);
  const playing = {
    onAdd: (side) => typeHand(match, side),
    under: (side) => [endsButtons(match, side), inPairs(match) && passButtons(match, side)],
  };
  return h(
    "div",
    { class: "match" },
    h("h1", { class: "unseen" }, t("score")),
    h(
      "div",
      { class: "scores" },
      fixtureLine(match),
      call && !match.winner && callCard(call, startButton(call)),
      board(shown, { ...(!(isOver || isSettled(match)) && playing), isUnsent: shown.isUnsent }),
      seatedTwice(match),
      newViewCard(),
      firstQuestion(match, true),
      waitingResult(match, table.camera, true),
      remarkCard(match),
      refereeCard(match),
      isOver ? ending(match) : shown.winner ? unsentEnding(shown) : status(match),
      isOver && callCard(call),
      hasCamera(match) &&
        !(table.camera.entering ?? table.camera.waiting)?.countdown &&
        liveChain(table.camera),
      !match.tournament && tally({ mayOpen: true }),
      match.hands.length > 0 && plot(match),
    ),
    pad(match, {
      onOpen: (line) => openLine(match, line),
      whenEmpty: !isSettled(match) && firstSteps(match),
    }),
    h(
      "div",
      { class: "actions" },
      undoButton(match),
      isOver && call
        ? startButton(call)
        : isOver
          ? rematchButton(match)
          : button(t("photo"), () => takePhoto(() => match), {
              look: "primary",
              icon: "camera",
              disabled: isSettled(match),
            }),
      button(t("more"), () => openMore(match), { icon: "more" }),
    ),
  );
}

/** @param {Match} match */
export const rematchButton = (match) =>
  button(t("rematch"), () => rematch(match), {
    look: "primary",
    icon: "again",
    disabled: Boolean(match.tournament),
  });

export const startButton = (call) =>
  button(t("startCalled"), () => startCalled(call), { look: "primary", icon: "play" });

// A table of a club's night, before its first match.
export function calledScreen() {
  const call = callTo();
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t("clubNight")),
    call ? callCard(call, startButton(call)) : h("p", { class: "card" }, t("tableStates").waiting),
    nextUp(),
  );
}

/** @param {Match} match */
function status(match) {
  const { running } = match.clock;
  const setClock = (action) => () => write(match, "clock", { action }, t("clock")[action]);
  const action = running ? "pause" : "resume";
  const clock =
    isTimed(match) &&
    (match.tournament
      ? h("span", { class: "row" }, !running && t("paused"), clockFace())
      : button([clockFace(), h("span", { class: "unseen" }, t("clock")[action])], setClock(action), {
          icon: running ? "pause" : "play",
          "data-key": "clock",
        }));
  const [first, second] = Object.values(match.score).sort((a, b) => b - a);
  return [
    h(
      "div",
      { class: "status" },
      salida(asWritten(match), () => chooseOpener(match)),
      clock,
    ),
    timeIsUp(match) &&
      (first === second
        ? warning(t("timeUpLevel"))
        : warning(t("timeUp"), !match.provisional && button(t("clock").end, setClock("end")))),
  ];
}

/** @param {Match} match */
export const ending = (match) =>
  victory(
    match,
    !match.tournament &&
      h(
        "div",
        { class: "row even" },
        !(table.night || match.rules.lowest_wins) &&
          h("a", { class: "button", href: "#/new/winners-stay" }, t("winnersStay")),
        button(t("card"), () => openCard(match)),
      ),
  );

/** @param {ReturnType<typeof asShown>} shown */
function unsentEnding(shown) {
  // On a club's night the next players are not known yet, so their chairs stand for them.
  const chairs = (side) =>
    seatsOf(side)
      .map((seat) => t("sides")[seat])
      .join(" / ");
  const who = (side) => (table.night ? chairs(side) : nameOf(shown, side));
  const next = Object.entries(shown.next ?? {}).map(([side, points]) => withScore(who(side), points));
  return victory(
    shown,
    h("p", {}, t("winIsUnsent")),
    !shown.tournament && h("p", {}, next.length ? t("nextMatchSoFar", next.join(" · ")) : t("typeOnForNext")),
    !shown.tournament && table.night && h("p", {}, t("nextIsByChairs")),
  );
}

/** @param {Match} match */
export const seatedTwice = (match) =>
  !match.tournament &&
  match.seated_twice.length > 0 &&
  warning(
    t("notRanked", match.seated_twice[0]),
    button(t("names"), () => rename(match)),
  );

/** @param {Match} match */
const firstSteps = (match) =>
  h(
    "div",
    { class: "first-steps" },
    table.may_be_withdrawn && h("p", {}, `${t("cameraStartedIt")}.`),
    h(
      "p",
      { class: "soft" },
      t(
        match.rules.score_ends ? "firstFives" : table.camera.state === "watching" ? "justPlay" : "firstSteps",
      ),
    ),
    button(t("choosePhoto"), () => pickPhoto(() => match), { look: "quiet" }),
  );

// Undo, of this phone's last unsent write if there is one, or else of the pad's last entry.
// While that entry is in question, each phone takes back its own version. In Mexican Train,
// where all write at once, it only ever takes back its own entries.
/** @param {Match} match */
export function undoButton(match) {
  const own = unsent(match)
    .filter((item) => item.path !== "undo")
    .at(-1);
  const last = match.own_undo[author] ?? (match.rules.lowest_wins ? null : match.undo);
  const asked = asWritten(match).leaving.includes(last?.event);
  if (table.may_be_withdrawn && !match.undo && !own)
    return button(t("undo"), () => withdraw(match), { icon: "undo", title: t("cameraStartedIt") });
  const what = own?.label ?? (last && !asked && mayChange(match, last.event) ? said(last.explanation) : null);
  const undo = () => {
    shield();
    if (own) takeBack(match, own);
    else write(match, "undo", { event: last.event }, what);
  };
  return button(t("undo"), undo, { icon: "undo", disabled: !what || isSettled(match), title: what });
}

const withdraw = reporting(async (match) => {
  shield();
  acceptMatch(await post(`/api/matches/${match.id}/undo`));
  toast(t("undone", t("cameraStartedIt")));
});

// Starts a rematch under an id that is the same on every phone, so that two who tap start only one.
const rematch = reporting(async (match) => {
  shield();
  const { presets, saved } = await get("/api/rules");
  const rules = Object.hasOwn({ ...presets, ...saved }, match.preset) ? match.preset : "parejas";
  acceptMatch(
    await post("/api/matches", {
      id: `rematch-${match.id}-${match.revision}`,
      rules,
      options: match.rules,
      ...namesBody(match.names),
    }),
  );
});
