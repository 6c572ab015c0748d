// A match of Mexican Train, on a phone. Each player enters their own leftovers, or anybody's.
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { victory } from "../match/board.js";
import { callCard, callTo } from "../match/calls.js";
import { pad } from "../match/pad.js";
import { firstQuestion } from "../match/questions.js";
import { asShown, asWritten } from "../match/unsent.js";
import { latest, nextEntry } from "../train/entry.js";
import { openHand } from "../train/hand.js";
import { typeLeftovers } from "../train/keypad.js";
import { ownEntry, ownSide } from "../train/player.js";
import { opening, standings, waitingFor } from "../train/standing.js";
import { openLine } from "./line.js";
import { ending, rematchButton, seatedTwice, startButton, undoButton } from "./match.js";
import { openMore } from "./more.js";
import { takePhoto } from "./photo.js";

/** @param {Match} match */
export function trainScreen(match) {
  const [shown, ahead] = [asShown(match), asWritten(match)];
  const call = table.runsTable ? callTo() : undefined;
  const isOver = Boolean(match.winner && shown.winner);
  const type = (entry) => entry && typeLeftovers(latest(match), entry);
  const onEnter = shown.winner ? null : async (side) => type(await nextEntry(match, side));
  const own = { look: "primary", disabled: Boolean(shown.winner) };
  return h(
    "div",
    { class: "match train" },
    h("h1", { class: "unseen" }, t("score")),
    h(
      "div",
      { class: "scores" },
      call && callCard(call, startButton(call)),
      isOver ? ending(match) : shown.winner ? victory(shown, h("p", {}, t("winIsUnsent"))) : opening(ahead),
      standings(shown, ahead, { onEnter, own: ownSide(match), ranked: isOver }),
      waitingFor(ahead),
      seatedTwice(match),
      firstQuestion(match, true),
    ),
    pad(match, { onHand: (number) => openHand(match, number), onOpen: (line) => openLine(match, line) }),
    h(
      "div",
      { class: `actions ${isOver ? "" : "own"}` },
      undoButton(match),
      isOver
        ? rematchButton(match)
        : [
            button(t("typeOwn"), async () => type(await ownEntry(match)), { ...own, icon: "edit" }),
            button(t("photo"), () => takePhoto(() => match), { ...own, icon: "camera" }),
          ],
      button(t("more"), () => openMore(match), { icon: "more" }),
    ),
  );
}
