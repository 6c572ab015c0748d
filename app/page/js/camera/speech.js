// Says each result aloud, on the one device that is asked to.
import { toggle } from "../core/dom.js";
import { language, said, t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { shownMatch, table, update } from "../core/table.js";
import { linesOf } from "../match/pad.js";
import { shutoutCheer } from "../match/presets.js";
import { nameOf, sidesOf, whoWon, withScore } from "../match/sides.js";

let heard = null;

export function say(text) {
  if (recall("speak") && "speechSynthesis" in window)
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: language }));
}

/** @param {Match} match */
export function scoreInWords(match) {
  const score = sidesOf(match)
    .map((side) => withScore(nameOf(match, side), match.score[side]))
    .join(", ");
  if (match.provisional) return `${score}. ${t("provisional")}`;
  if (!match.winner) return score;
  return [`${score}.`, whoWon(match), shutoutCheer(match)].filter(Boolean).join(" ");
}

// A result is said as its countdown starts, while it can still be stopped. The score follows.
export function speakNews() {
  const [match, waiting] = [shownMatch(), table.camera?.entering ?? table.camera?.waiting];
  if (!match) return;
  const latest = linesOf(match)
    .sort((a, b) => a.event - b.event)
    .at(-1);
  const proposed = waiting?.final && (waiting.doubt ?? waiting.explanation);
  const now = {
    match: match.id,
    event: Math.max(latest?.event ?? 0, heard?.match === match.id ? heard.event : 0),
    proposal: proposed ? `${waiting.id} ${proposed.reason}` : heard?.proposal,
    words: heard?.words,
  };
  if (heard?.match === match.id && now.event > heard.event) {
    const line = said(latest.explanation);
    say(line === heard.words ? scoreInWords(match) : `${line}. ${scoreInWords(match)}`);
    now.words = null;
  }
  if (heard && now.proposal !== heard.proposal) say((now.words = said(proposed)));
  heard = now;
}

// A browser speaks only after a tap, so turning it on says something at once.
export function speechSwitch(then = update) {
  const change = () => {
    remember("speak", !recall("speak"));
    say(t("willSpeak"));
    then();
  };
  return "speechSynthesis" in window && toggle(t("speak"), recall("speak"), change);
}
