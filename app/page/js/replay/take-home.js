// A hand to take home: its address, a page that needs no server, and an animation.
import { get, here, reporting } from "../core/api.js";
import { button, field, h, toast } from "../core/dom.js";
import { dateText, said, t } from "../core/language.js";
import { fileName, saveFile, savePage } from "../core/saving.js";
import { openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { nameOf, sidesOf } from "../match/sides.js";
import { animationOf } from "./animation.js";
import { betterTile, captionAt, decisionAt, handGraph, momentCards, moveList } from "./coaching.js";
import { scene } from "./scene.js";

const SAVED_ASPECT = 0.72;

export const replayAddress = (id, number) => here(`/?${new URLSearchParams({ replay: id, hand: number })}`);

/** @param {Match} match */
const nameFor = (match, number) =>
  fileName(match.started_at.slice(0, 10), match.id.slice(0, 6), t("hand"), number);

// Each step is shown while its radio button is on, and labels turn them on.
/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["Coaching"]} coaching
 */
function saveHand(match, replay, coaching) {
  const last = replay.moves.length;
  const link = (step, props, ...children) => h("label", { for: `move-${step}`, ...props }, children);
  const step = (_, n) => [
    h("input", {
      type: "radio",
      name: "move",
      id: `move-${n}`,
      checked: n === 1,
      "aria-label": t("moveOf", n, last),
    }),
    h(
      "section",
      { class: "stack" },
      scene(match, replay, n, { aspect: SAVED_ASPECT, better: betterTile(decisionAt(coaching, n)) }),
      h(
        "div",
        { class: "choices" },
        link(n ? n - 1 : last, { class: "button" }, t("replaySteps").back),
        link(n < last ? n + 1 : 0, { class: "button primary" }, t("replaySteps").forward),
      ),
      h("div", { class: "caption" }, captionAt(match, replay, coaching, n)),
    ),
  ];
  const sides = sidesOf(match).map((side) => nameOf(match, side));
  savePage(
    nameFor(match, replay.number),
    sides.join(` ${t("against")} `),
    h(
      "p",
      { class: "soft" },
      [dateText(match.started_at), t("handNumber", replay.number), said(replay.explanation)].join(" · "),
    ),
    h("div", { class: "steps" }, Array.from({ length: last + 1 }, step)),
    coaching && [
      h("h2", {}, t("theCoach")),
      momentCards(match, replay, coaching, link),
      handGraph(match, coaching),
    ],
    h("h2", {}, t("moveList")),
    h("div", { class: "card" }, moveList(match, replay, coaching, link)),
  );
}

// navigator.clipboard does not exist on plain http.
function showAddress(address) {
  const text = h("input", { readonly: true, value: address });
  openSheet(t("replayAddress")).show([
    field(t("replayAddress"), text),
    h("p", { class: "soft" }, t("addressHint")),
  ]);
  text.select();
  toast(t(document.execCommand("copy") ? "copied" : "copyByHand"));
}

/**
 * @param {Match} match
 * @param {Schemas["Replay"]} replay
 * @param {() => Promise<Schemas["Coaching"]>} coached gives null if the coach cannot be asked
 */
export function takeHome(match, replay, coached) {
  const saving =
    (save) =>
    async ({ currentTarget: tapped }) => {
      tapped.disabled = true;
      try {
        await save(await coached());
      } finally {
        tapped.disabled = false;
      }
    };
  const page = saving((coaching) => saveHand(match, replay, coaching));
  const animation = saving(async (coaching) =>
    saveFile(`${nameFor(match, replay.number)}.gif`, await animationOf(match, replay, coaching)),
  );
  // The owner's own address may be this computer's, or one that other phones do not trust.
  const address = reporting(async () => {
    const site = new URL(table.isOrganiser ? (await get("/api/invitation")).watch.url : location.href);
    showAddress(site.origin + replayAddress(match.id, replay.number));
  });
  return h(
    "div",
    { class: "choices" },
    button(t("saveAsPage"), page, { icon: "save" }),
    button(t("saveAnimation"), animation, { icon: "picture" }),
    button(t("copyReplayLink"), address, { icon: "code" }),
  );
}
