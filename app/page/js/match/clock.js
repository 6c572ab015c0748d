import { h } from "../core/dom.js";
import { secondsLeft, update } from "../core/table.js";

/** @param {Match} match */
export const isTimed = (match) => match.rules.minutes > 0 && !match.winner;
/** @param {Match} match */
export const timeIsUp = (match) => isTimed(match) && secondsLeft() === 0;

function timeText() {
  const left = secondsLeft();
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

export const clockFace = () =>
  h("span", { class: `clock ${secondsLeft() ? "" : "over"}`, role: "timer" }, timeText());

setInterval(() => {
  const face = document.querySelector(".clock:not(.over)");
  if (!face) return;
  if (secondsLeft()) face.textContent = timeText();
  else update();
}, 250);
