// Which player this phone belongs to.
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { update } from "../core/table.js";
import { sideOptions, sidesOf } from "../match/sides.js";
import { sameName } from "../match/suggestions.js";
import { latest, nextEntry } from "./entry.js";

// In a later match a name is followed to its new seat. A seat with no name holds while as many play.
/** @param {Match} match */
export function ownSide(match) {
  const [own, sides] = [recall("ownSide"), sidesOf(match)];
  if (!own) return undefined;
  const named = own.name && sides.find((side) => sameName(match.names[side] ?? "", own.name));
  const isUnnamed = !own.name && !match.names[own.side] && own.players === sides.length;
  return named || (own.match === match.id || isUnnamed ? own.side : undefined);
}

// Resolves with undefined if the question is dismissed.
/** @param {Match} match */
export async function askWhoThisIs(match) {
  const sides = sidesOf(match);
  const side = await ask(t("whoAreYou"), sideOptions(match, sides), { hint: t("whoAreYouHint") });
  if (side) remember("ownSide", { match: match.id, side, name: match.names[side], players: sides.length });
  update();
  return side;
}

// The next entry of this phone's player, or undefined if a question is dismissed.
/** @param {Match} match */
export async function ownEntry(match) {
  const side = ownSide(latest(match)) ?? (await askWhoThisIs(latest(match)));
  return side && nextEntry(match, side);
}
