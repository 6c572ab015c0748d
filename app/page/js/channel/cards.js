// The tables' cards and the standings on the felt. `fitGrid` and `fitNames` size them once they are drawn.
import { h, icon, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { signed, withMinus } from "../match/sides.js";
import { isIndividual, showsTies, standingName } from "../tournament/parts.js";
import { arrange, fitName } from "./layout.js";

// A card's width and height in em. A `full` one has a heading, and two lines for each side.
const FORMS = {
  full: { width: 14.5, height: 7.6 },
  brief: { width: 17, height: 2.65 },
  row: { width: 17, height: 1.6 },
};
// Sizes of text, in the channel's own em.
const [LEAST_FULL, LARGEST] = [0.56, 1.5];

export const isUpright = () => matchMedia("(orientation: portrait)").matches;

export const name = (text, isPerson = false) =>
  h("span", { class: "fit", "data-name": text, "data-person": isPerson }, h("span", {}, text));

/**
 * @param {import("./tables.js").Card} card
 * @param {import("./tables.js").CardSide} side
 */
function sideRow({ target, arePeople }, { side, name: text, points, won, seats }) {
  const isScored = points !== undefined;
  const share = isScored && target ? Math.min(Math.max(points / target, 0), 1) : 0;
  const chairs = seats?.map((seat) => h("span", {}, t("sides")[seat]));
  return h(
    "p",
    { class: `pair ${won ? "won" : ""}`, "data-side": side, "--share": share },
    name(text, arePeople),
    isScored ? h("b", {}, withMinus(points)) : h("small", {}, chairs),
  );
}

/** @param {import("./tables.js").Card} card */
export function tableCard(card) {
  const { number, state, note, sides, clock, hasCamera } = card;
  const mayScore = table.isOrganiser || table.keys.includes(number);
  const title = number && t(state === "called" ? "calledTo" : "tableNumber", number);
  return h(
    "li",
    { class: `at-table ${state} ${sides.length > 2 ? "several" : ""} ${sides.length > 4 ? "crowd" : ""}` },
    h(
      number ? "a" : "div",
      { href: number && `${mayScore ? "/" : "/tv"}?table=${number}` },
      h(
        "div",
        { class: "about" },
        h("b", { class: "title" }, title),
        h("b", { class: "number" }, number ?? "–"),
        hasCamera && icon("lens"),
        h("span", { class: "note clipped" }, sides.length > 0 && note),
        clock,
      ),
      h(
        "div",
        { class: "pairs", "--down": Math.ceil(sides.length / 2) },
        sides.length ? sides.map((side) => sideRow(card, side)) : h("p", {}, note),
      ),
    ),
  );
}

/** @param {Tournament} tournament */
export const standingRow = (tournament, row) =>
  h(
    "li",
    { class: "row-of" },
    h("span", { class: "rank" }, row.rank, row.tied && showsTies(tournament) && "="),
    name(standingName(row), isIndividual(tournament)),
    h("b", {}, `${row.wins}-${row.losses}`),
    h("small", {}, signed(row.efectividad)),
  );

export const grid = (kind, cards) => h("ul", { class: `grid ${kind}` }, cards);

export function fitGrid(channel) {
  const list = channel.querySelector(".grid");
  if (!list || isUpright()) return;
  const [box, em] = [list.parentElement.getBoundingClientRect(), parseFloat(getComputedStyle(list).fontSize)];
  const as = (form) => ({ form, ...arrange(list.children.length, box, FORMS[form], LARGEST * em) });
  const first = as(list.classList.contains("ranks") ? "row" : "full");
  const { form, columns, rows, size, width, height } =
    first.form === "full" && first.size < LEAST_FULL * em ? as("brief") : first;
  list.classList.add(form);
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--rows", rows);
  // A full card says its call plainly enough, and the line can use the space.
  if (form === "full") channel.querySelectorAll(".summons").forEach((call) => call.remove());
  Object.assign(list.style, {
    fontSize: `${size}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

const pen = h("canvas").getContext("2d");

// All are measured before any is changed, so that the page is laid out once.
export function fitNames(channel) {
  const fitted = [...channel.querySelectorAll(".fit")].map((element) => {
    const style = getComputedStyle(element);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const most = Number(style.getPropertyValue("--lines"));
    const space = { width: element.clientWidth - 2, most, isPerson: "person" in element.dataset };
    return { element, ...fitName(element.dataset.name, space, (text) => pen.measureText(text).width) };
  });
  for (const { element, lines, scale } of fitted)
    redraw(
      element,
      lines.map((line) => h("span", { "--scale": scale }, line)),
    );
}
