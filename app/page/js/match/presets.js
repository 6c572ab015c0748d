// Which rules the first screen lists, and what a match is called when the losers never scored.
import { button } from "../core/dom.js";
import { t } from "../core/language.js";

const LESS_USUAL = ["oriental", "jamaicano", "venezolano"];

// The less usual presets wait behind a button, unless one is also a name of saved rules.
export function morePresets(onOpen) {
  let isOpen = false;
  const element = button(t("moreRules"), () => {
    isOpen = true;
    onOpen();
  });
  const lists = (name, saved) => isOpen || !LESS_USUAL.includes(name) || Object.hasOwn(saved, name);
  return { element, lists, showFor: (hasMore) => (element.hidden = isOpen || !hasMore) };
}

/** @param {{ preset: string, shutout: boolean, six_love?: boolean }} match */
export function shutoutOf({ preset, shutout, six_love: sixLove }) {
  if (sixLove) return "sixLove";
  return shutout ? (preset === "venezolano" ? "zapato" : "pollona") : null;
}

export const shutoutCheer = (match) => shutoutOf(match) && t("shutouts")[shutoutOf(match)];
