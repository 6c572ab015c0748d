// The count of a finished hand, one tile after another, as players count it aloud.
import { h, svg } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { nameOf, sideOf, signed } from "../match/sides.js";
import { isAmong, tileLabel } from "../photo/tile.js";
import { tileAt } from "../replay/felt.js";
import { age, begun, lasts, redrawIn } from "./timing.js";

const STEP_MS = 550;
const COUNTING_MS = 5000; // the longest count, which ends before the camera's countdown does
const SHOWN_MS = 30000;
const UPRIGHT = [
  [0, 0],
  [38, 0],
  [38, 72],
  [0, 72],
];

const pipsOf = (tiles) => tiles.reduce((sum, [first, second]) => sum + first + second, 0);

// The count after `aged` milliseconds. In a tranque all hands are added up, as all of them decide it.
/** @param {Schemas["HandCount"]} count */
export function countAt({ groups, ending }, aged) {
  const added = groups.filter((group) => group.counted || ending === "tranque");
  const total = added.flatMap((group) => group.tiles).length;
  const step = Math.min(STEP_MS, COUNTING_MS / total);
  const steps = Math.floor(aged / step);
  let before = 0;
  const rows = [...added, ...groups.filter((group) => !added.includes(group))].map((group) => {
    const reached = added.includes(group) ? Math.max(steps - before, 0) : Infinity;
    before += group.tiles.length;
    const shown = group.tiles.slice(0, reached);
    return { ...group, reached, pips: added.includes(group) && shown.length ? pipsOf(shown) : null };
  });
  const points = pipsOf(rows.flatMap((row) => (row.counted ? row.tiles.slice(0, row.reached) : [])));
  return { rows, points, done: steps > total, inStep: aged % step, step };
}

function upright(pips, unseen, props) {
  const label = { role: "img", "aria-label": tileLabel(pips, unseen) };
  return svg("svg", { viewBox: "0 0 38 72", ...label, ...props }, tileAt({ pips, corners: UPRIGHT, unseen }));
}

/**
 * @param {Match} match
 * @param {Schemas["HandCount"]} count
 */
export function handCount(match, count) {
  const aged = age("count", JSON.stringify(count.groups));
  if (!lasts(aged, SHOWN_MS)) return null;
  const { rows, points, done, inStep, step } = countAt(count, aged);
  if (!done) redrawIn(step - inStep);
  const look = (index, reached) =>
    index >= reached ? "to-come" : index === reached - 1 && !done ? "now" : null;
  const paysPips = match.rules.worth !== "one";
  const isSpared = (counted) => paysPips && !counted && count.winner && (done || count.ending === "domino");
  const row = ({ seat, tiles, unseen, counted, reached, pips }) =>
    h(
      "li",
      { "data-side": seat && sideOf(match, seat), class: isSpared(counted) ? "spared" : null },
      h("b", { class: "clipped" }, seat ? nameOf(match, seat) : t("leftoverTiles")),
      h(
        "span",
        {},
        tiles.map((tile, index) =>
          upright(tile, isAmong(unseen, tile), { class: look(index, reached), ...begun(inStep) }),
        ),
      ),
      h("strong", {}, pips),
    );
  const unseen = rows.flatMap((one) => one.unseen).length;
  const widest = Math.max(...rows.map(({ tiles }) => tiles.length));
  return h(
    "section",
    { class: "count", "--rows": rows.length, "--widest": widest },
    h("h2", {}, t("handEndings")[count.ending], unseen > 0 && h("small", {}, ` · ${t("notSeen", unseen)}`)),
    h("ul", {}, rows.map(row)),
    h(
      "p",
      { class: `sum ${done ? "done" : ""}`, "data-side": done ? count.winner : null },
      h("span", {}, done && said(count.explanation)),
      h("strong", {}, done ? signed(count.points) : paysPips && points),
    ),
  );
}
