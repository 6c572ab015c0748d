// The result as a picture, to save or to send.
import { button, h } from "../core/dom.js";
import { dateText, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { scoreSeries } from "./plot.js";
import { shutoutCheer } from "./presets.js";
import { nameOf, presetName, sidesOf, whoWon, withMinus, withScore } from "./sides.js";

const SIZE = 1080;
const MARGIN = 70;
const GAP = 24;
const GOLD = "#ffd36b";
const FILLS = ["#17558f", "#a83a15", "#23663a", "#6b3d96", "#0b6670", "#a12a66", "#735c00", "#4a5560"];
const TRACES = ["#8cc4ff", "#ffab85", "#9bdc9f", "#d3b1f5", "#7fdde6", "#ffa6d1", "#ecd267", "#c5ced8"];
const DASHES = [[], [22, 12], [6, 10], [28, 8, 6, 8]];

/** @param {Match} match */
function paint(match) {
  const canvas = h("canvas", { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d");
  const inner = SIZE - 2 * MARGIN;
  // Text that is too wide is made smaller, as fillText alone would squeeze its letters.
  const text = (words, x, y, [weight, size], colour, width = inner) => {
    const font = (scale) => `${weight} ${size * scale}px system-ui, sans-serif`;
    Object.assign(pen, { font: font(1), fillStyle: colour, textAlign: "center" });
    pen.font = font(Math.min(1, width / pen.measureText(words).width));
    pen.fillText(words, x, y);
  };
  pen.fillStyle = "#12382d";
  pen.fillRect(0, 0, SIZE, SIZE);
  text(whoWon(match), SIZE / 2, 150, [800, 84], GOLD);
  const about = `${presetName(match.preset)} · ${t("handCount", match.hands.filter((hand) => hand.counted).length)}`;
  const rule = match.rules.lowest_wins ? ` · ${t("lowestWins")}` : "";
  text(shutoutCheer(match) ?? about + rule, SIZE / 2, 225, [600, 44], "#fbf6e9");

  const sides = sidesOf(match);
  const rows = sides.length > 4 ? 2 : 1;
  const across = Math.ceil(sides.length / rows);
  const [width, height] = [(inner - GAP * (across - 1)) / across, (340 - GAP * (rows - 1)) / rows];
  sides.forEach((side, index) => {
    const left = MARGIN + (index % across) * (width + GAP);
    const top = 280 + Math.floor(index / across) * (height + GAP);
    Object.assign(pen, { fillStyle: FILLS[index], strokeStyle: GOLD, lineWidth: 8 });
    pen.beginPath();
    (pen.roundRect ?? pen.rect).call(pen, left, top, width, height, 32);
    pen.fill();
    if (match.winners.includes(side)) pen.stroke();
    const write = (words, down, font) => text(words, left + width / 2, top + down, font, "#fff", width - 36);
    const lines = match.names[side] ? [match.names[side]] : nameOf(match, side).split(" / ", 2);
    const [first, size] = lines.length > 1 || rows > 1 ? [55, 42] : [85, 52];
    lines.forEach((line, row) => write(line, first + 48 * row, [700, size]));
    write(withMinus(match.score[side]), 0.84 * height, [800, Math.min(210, width / 2, height / 2)]);
  });

  const series = scoreSeries(match);
  const all = series.flatMap(({ points }) => points);
  const [low, high] = [Math.min(...all), Math.max(...all, 1)];
  series.forEach(({ points }, index) => {
    Object.assign(pen, { strokeStyle: TRACES[index], lineWidth: 9, lineJoin: "round" });
    pen.setLineDash(DASHES[index % DASHES.length]);
    pen.beginPath();
    points.forEach((score, hand) =>
      pen.lineTo(MARGIN + (inner * hand) / (points.length - 1), 920 - (250 * (score - low)) / (high - low)),
    );
    pen.stroke();
  });
  text(`Tranque · ${dateText(match.started_at)}`, SIZE / 2, 1010, [400, 36], "#c8d6cd");
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {Match} match */
export async function openCard(match) {
  const file = new File([await paint(match)], `tranque-${match.started_at.slice(0, 10)}.png`, {
    type: "image/png",
  });
  const url = URL.createObjectURL(file);
  const scores = sidesOf(match).map((side) => withScore(nameOf(match, side), match.score[side]));
  // Browsers share files only over https. On the home network, a long press on the picture does it.
  const canShare = navigator.canShare?.({ files: [file] });
  openSheet(t("card"), { onclose: () => URL.revokeObjectURL(url) }).show(
    [
      h("img", { class: "result-card", src: url, alt: scores.join(", ") }),
      !canShare && h("p", { class: "soft" }, t("holdToShare")),
    ],
    [
      h("a", { class: "button primary", href: url, download: file.name }, t("savePicture")),
      canShare && button(t("share"), () => navigator.share({ files: [file] }).catch(() => {})),
    ],
  );
}
