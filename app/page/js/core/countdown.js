// The time that is left of a match or a round, counted down between the server's messages.
import { h } from "./dom.js";
import { update } from "./table.js";

const TICK_MS = 250;

// Each face that has not reached 0:00, with the function that gives its seconds.
const ticking = new WeakMap();

// Seconds left of `minutes`, by a `clock` that the server sent `aged` milliseconds ago.
export function timeLeft(minutes, clock, aged) {
  const elapsed = clock ? clock.elapsed + (clock.running ? aged / 1000 : 0) : 0;
  return Math.max(60 * minutes - elapsed, 0);
}

export function timeText(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

// A face that keeps itself up to date. When it reaches 0:00 the screen is drawn again.
export function countdown(look, secondsLeft) {
  const face = h("span", { class: look, role: "timer" }, timeText(secondsLeft()));
  if (secondsLeft()) ticking.set(face, secondsLeft);
  return face;
}

setInterval(() => {
  const faces = [...document.querySelectorAll("[role=timer]")].filter((face) => ticking.has(face));
  for (const face of faces) {
    const left = ticking.get(face)();
    face.textContent = timeText(left);
    if (!left) ticking.delete(face);
  }
  if (faces.some((face) => !ticking.has(face))) update();
}, TICK_MS);
