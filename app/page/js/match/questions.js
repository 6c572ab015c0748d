// What the table asks when two writes cross, and the lines that the camera has left open.
import { button, h } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { table } from "../core/table.js";
import { askForHand } from "./keypad.js";
import { asWritten } from "./unsent.js";

const version = (source, words) => h("span", {}, h("small", {}, t(source)), said(words));

/** @param {Schemas["Question"]} question */
function options({ cause, kind, pad, write: held }, isEarlier) {
  const discard = ["pad", t("discard")];
  if (cause === "after_the_end")
    return [["next", t(isEarlier ? "forThisMatch" : "startNextWithIt")], discard];
  if (cause === "other_match")
    return [
      isEarlier && ["next", t("forThisMatch")],
      ["both", t(isEarlier ? "forEarlierMatch" : "enterIt")],
      discard,
    ];
  if (!pad) return [["both", t("enterIt")], discard];
  return [
    ["pad", version("onThePad", pad)],
    ["write", version("enteredToo", held)],
    kind !== "correction" && [
      "both",
      t(isEarlier ? "bothInEarlier" : kind === "hand" ? "twoHands" : "bothCount"),
    ],
    kind !== "correction" && isEarlier && ["next", t("forThisMatch")],
  ];
}

/**
 * @param {Match} match
 * @param {Schemas["Question"]} question
 */
function crossing(match, question, isEarlier, mayAnswer) {
  const { cause, pad, about, event } = question;
  const rivals = cause === "two_versions" && pad;
  const choice = ([keep, label]) =>
    button(label, () => write(match, "answers", { event, keep }, t("theAnswer")));
  return [
    h("h2", {}, rivals ? t("whichVersion", about, isEarlier) : said(question.write)),
    !rivals && h("p", {}, t("heldBecause")[cause]),
    mayAnswer
      ? h("div", { class: "menu" }, options(question, isEarlier).filter(Boolean).map(choice))
      : [
          rivals && h("p", {}, t("thisOrThat", said(pad), said(question.write))),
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
    question.proposal
      ? openLine(own, question, mayAnswer)
      : crossing(own, question, own !== match, mayAnswer),
    open.length > 1 && h("p", { class: "soft" }, t("moreWaiting", open.length - 1)),
  );
}
