// The screen is built anew at every change, so what is animated is timed here, outside it.
import { update } from "../core/table.js";

const starts = new Map();
let [timer, due] = [null, Infinity];

// Milliseconds since `name` first had this value.
export function age(name, value) {
  if (starts.get(name)?.value !== value) starts.set(name, { value, at: performance.now() });
  return performance.now() - starts.get(name).at;
}

// Asks for the screen to be drawn again, at the latest this many milliseconds from now.
export function redrawIn(milliseconds) {
  const at = performance.now() + milliseconds;
  if (at >= due) return;
  clearTimeout(timer);
  due = at;
  timer = setTimeout(() => {
    due = Infinity;
    update();
  }, Math.ceil(milliseconds));
}

// Whether something of that age is still to be shown. The screen is drawn again when it is not.
export function lasts(aged, milliseconds) {
  if (aged < milliseconds) redrawIn(milliseconds - aged);
  return aged < milliseconds;
}

// Props that let a CSS animation go on from where it was on the screen before.
export const begun = (aged) => ({ "--begun": `${-Math.round(aged)}ms` });
