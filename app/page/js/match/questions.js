// What the table asks when two writes cross, and the lines that the camera has left open.
import { button, h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { table } from "../core/table.js";
import { callTo, startCalled } from "./calls.js";
import { askForHand } from "./keypad.js";
import { nameOf, SEATS } from "./sides.js";
import { asWritten } from "./unsent.js";

const version = (source, words) => h("span", {}, h("small", {}, t(source)), said(words));

// A held write with the names that it would have in the next match: the one on screen, or else the call's.
/**
 * @param {Match} shown
 * @param {Schemas["Question"]} question
 * @param {Schemas["Call"]} [call]
 */
function inTheNext(shown, { unnamed, write: held }, call) {
  const called = call && Object.fromEntries(SEATS.map((seat) => [seat, call.seats[seat].name]));
  const next = { ...shown, names: called || shown.names };
  return said(unnamed ?? held).replace(/<(\w+)>/g, (blank, side) =>
    Object.hasOwn(t("sides"), side) ? nameOf(next, side) : blank,
  );
}

// `renamed` is the write in the next match, where the title does not say the same.
/**
 * @param {Match} match
 * @param {Schemas["Question"]} question
 */
function options(match, { cause, kind, alike, pad, write: held }, isEarlier, renamed) {
  const discard = ["pad", t("discard")];
  if (kind === "left")
    return pad
      ? [
          ["pad", version("onThePad", pad)],
          ["write", version("enteredToo", held)],
        ]
      : [["write", t("enterIt")], discard];
  const next = (label) => ["next", renamed ? h("span", {}, h("small", {}, label), renamed) : label];
  const forThis = isEarlier && next(t("forThisMatch"));
  const keep = ["both", t(isEarlier ? "forEarlierMatch" : "enterIt")];
  // A correction may have taken the end away since.
  if (cause === "after_the_end")
    return [!match.winner && keep, forThis || next(t("startNextWithIt")), discard];
  if (!pad) return [kind !== "correction" && forThis, keep, discard];
  const versions = alike
    ? [["pad", t(kind === "hand" ? "sameHand" : "sameEntry")]]
    : [
        ["pad", version("onThePad", pad)],
        ["write", version("enteredToo", held)],
      ];
  const both = ["both", t(isEarlier ? "bothInEarlier" : kind === "hand" ? "twoHands" : "bothCount")];
  return kind === "correction" ? versions : [...versions, both, forThis];
}

/**
 * @param {Match} match
 * @param {Schemas["Question"]} question
 */
function crossing(match, question, shown, mayAnswer) {
  const isEarlier = match !== shown;
  const { cause, pad, about, event, alike } = question;
  const rivals = cause === "two_versions" && pad;
  const call = isEarlier ? undefined : callTo();
  const moved = inTheNext(shown, question, call);
  const title = cause === "after_the_end" && match.winner ? moved : said(question.write);
  const answer = (keep) => write(match, "answers", { event, keep }, t("theAnswer"));
  const choice = ([keep, label]) =>
    button(label, () => (keep === "next" && call ? startCalled(call, () => answer(keep)) : answer(keep)));
  const which =
    question.kind === "left" && !isEarlier
      ? t("whichLeft", about, nameOf(match, question.side))
      : t(alike ? "oneOrTwo" : "whichVersion", about, isEarlier);
  return [
    h("h2", {}, rivals ? which : title),
    !rivals && h("p", {}, t("heldBecause")[cause]),
    alike && h("p", {}, t("enteredTwice", said(pad))),
    mayAnswer
      ? h(
          "div",
          { class: "menu" },
          options(match, question, isEarlier, moved !== title && moved)
            .filter(Boolean)
            .map(choice),
        )
      : [
          rivals && !alike && h("p", {}, t("thisOrThat", said(pad), said(question.write))),
          h("p", { class: "soft" }, t("answerOnAPhone")),
        ],
  ];
}

/**
 * @param {Match} match
 * @param {Schemas["Question"]} question
 */
function openLine(match, { number, kind, event }, mayAnswer) {
  const title = number ? t("handIsOpen", number) : t("passIsOpen", t("passes")[kind].join(" "));
  const type = () => askForHand(match, { number, fills: event });
  const remove = () => write(match, "removals", { event }, `${t("discard")}: ${title}`);
  return [
    h("h2", {}, title),
    mayAnswer &&
      h("div", { class: "row even" }, number && button(t("typeInstead"), type), button(t("discard"), remove)),
  ];
}

// The first open question only, so that the score stays in view. The camera's has a card of its own.
/** @param {Match} match */
export function firstQuestion(match, mayAnswer) {
  const open = [match, ...(table.earlier ?? [])].flatMap((own) =>
    asWritten(own)
      .questions.filter(({ proposal }) => !(proposal && (table.camera.waiting || own !== match)))
      .map((question) => ({ own, question })),
  );
  if (!open.length) return null;
  const [{ own, question }] = open;
  return h(
    "section",
    { class: "card seen asks question", "aria-label": t("aQuestion") },
    question.proposal ? openLine(own, question, mayAnswer) : crossing(own, question, match, mayAnswer),
    open.length > 1 && h("p", { class: "soft" }, t("moreWaiting", open.length - 1)),
  );
}
