// The rarer things that happen in a match.
import { get } from "../core/api.js";
import { advanced, button, field, h, icon } from "../core/dom.js";
import { t } from "../core/language.js";
import { write } from "../core/outbox.js";
import { ask, openSheet } from "../core/sheet.js";
import { isJudge, table } from "../core/table.js";
import { namesForm, tellApart } from "../match/names-form.js";
import { FINE, opensWithADouble, penaltyFor } from "../match/payout.js";
import { rulesList } from "../setup/rules-form.js";
import {
  fullName,
  inPairs,
  seatsAt,
  nameOf,
  namesBody,
  presetName,
  sideOf,
  sideOptions,
  sidesOf,
  signed,
} from "../match/sides.js";
import { asWritten } from "../match/unsent.js";
import { hasSample, trySample } from "../photo/capture.js";
import { giveRuling, isSettled } from "../tournament/at-table.js";
import { askWhoThisIs } from "../train/player.js";
import { pickPhoto } from "./photo.js";

/** @param {Match} match */
export function openMore(match) {
  const sheet = openSheet(t("more"));
  const item = (label, picture, action) => {
    const run = () => {
      sheet.close();
      action(match);
    };
    return button(t(label), run, { icon: picture });
  };
  const judge = isJudge(match);
  const inPlay = [
    item("choosePhoto", "picture", () => pickPhoto(() => match)),
    match.rules.lowest_wins
      ? item("whoAreYou", "swap", askWhoThisIs)
      : [
          item("whoOpens", "opener", chooseOpener),
          judge && item("infraction", "flag", giveInfraction),
          item("redeal", "again", dealAgain),
        ],
    judge && item("adjust", "plus", adjust),
  ];
  const plot = h(
    "a",
    { class: "button", href: `#/history/${match.id}`, onclick: sheet.close },
    icon("plot"),
    t("seePlot"),
  );
  sheet.show([
    h(
      "div",
      { class: "menu" },
      !(match.winner || (isSettled(match) && !judge)) && inPlay,
      judge && item(...(match.tournament ? ["ruling", "flag", giveRuling] : ["names", "edit", rename])),
      item("theseRules", "settings", showRules),
      !table.number && plot,
    ),
    advanced(
      !(match.winner || match.tournament) && hasSample(match.rules) && item("trySample", "camera", trySample),
    ),
  ]);
}

/** @param {Match} match */
export async function chooseOpener(match) {
  const opener = await ask(
    t("whoOpens"),
    sideOptions(match, [...(inPairs(match) ? sidesOf(match) : []), ...seatsAt(match)]),
  );
  if (opener) write(match, "opener", { opener }, t("opens", nameOf(match, opener)));
}

/** @param {Match} match */
async function dealAgain(match) {
  const ahead = asWritten(match);
  // Four players take every tile of a double six.
  const mayLackDouble = (ahead.rules.set === 9 || ahead.rules.players < 4) && opensWithADouble(ahead);
  const options = Object.entries(t("redealReasons"))
    .filter(([value]) => value !== "no-double" || mayLackDouble)
    .map(([value, label]) => ({ value, label }));
  const reason = await ask(t("whyRedeal"), options, { layout: "menu" });
  if (reason) write(match, "redeals", { reason }, t("redeal"));
}

/** @param {Match} match */
async function giveInfraction(match) {
  const seat = await ask(t("whoOffended"), sideOptions(match, seatsAt(match)));
  if (!seat) return;
  const warned = asWritten(match).warned.includes(seat);
  const options = Object.entries(t("offences")).map(([value, name]) => ({
    value,
    label: h("span", {}, name, h("small", {}, t("penalties")[penaltyFor(value, warned)])),
  }));
  const hint = match.rules.target <= FINE ? t("fineOutweighs", match.rules.target) : null;
  const offence = await ask(fullName(match, seat), options, { layout: "menu", hint });
  if (offence)
    write(match, "infractions", { seat, offence }, `${nameOf(match, seat)}: ${t("offences")[offence]}`);
}

/** @param {Match} match */
function adjust(match) {
  const sheet = openSheet(t("adjust"));
  const ahead = asWritten(match);
  const opened = ahead.next_hand > 1 ? ahead.last_opener : ahead.opener;
  const opener = opened && sideOf(match, opened);
  const side = h(
    "select",
    { required: true },
    !opener && h("option", { value: "" }, "—"),
    sidesOf(match).map((one) => h("option", { value: one, selected: one === opener }, nameOf(match, one))),
  );
  const points = h("input", { type: "number", inputmode: "numeric", min: 1, max: 1000, required: true });
  const send = (body, label) => {
    if (!side.reportValidity()) return;
    write(match, "adjustments", { side: side.value, ...body }, `${label}, ${nameOf(match, side.value)}`);
    sheet.close();
  };
  const by = (sign) => () =>
    points.reportValidity() &&
    send({ points: sign * Number(points.value) }, signed(sign * Number(points.value)));
  sheet.show([
    field(t("forWhom"), side),
    field(t("points"), points),
    h("div", { class: "choices" }, button(t("subtract"), by(-1)), button(t("add"), by(1))),
    match.rules.worth === "pips" &&
      !match.rules.lowest_wins &&
      button(h("span", {}, t("caballeros"), h("small", {}, t("caballerosHint"))), () =>
        send({}, t("caballeros")),
      ),
  ]);
}

/** @param {Match} match */
export async function rename(match) {
  const names = { ...match.names };
  const known = await get("/api/names").catch(() => null);
  const sheet = openSheet(t("names"));
  const save = async () => {
    if (!(await tellApart(names, match.rules))) return;
    write(match, "names", namesBody(names), t("names"));
    sheet.close();
  };
  sheet.show(namesForm(names, match.rules, known), button(t("save"), save, { look: "primary" }));
}

/** @param {Match} match */
function showRules(match) {
  openSheet(presetName(match.preset)).show([
    h("p", { class: "soft" }, t("rulesAreFixed")),
    rulesList(match.rules),
  ]);
}
