// The night as one picture, and as text to paste.
import { get } from "../core/api.js";
import { button, field, h, toast } from "../core/dom.js";
import { t } from "../core/language.js";
import { periodName } from "./ranking.js";
import { asText, report } from "./report.js";

const [WIDTH, MARGIN, GAP] = [1080, 60, 50];
const [HEAD, TITLE, ROW, FOOT] = [200, 110, 52, 110];

/** @param {ReturnType<typeof report>} report */
function paint({ title, date, sections }) {
  const lines = ({ rows, columns }) => Math.ceil(rows.length / columns);
  const heightOf = (section) => TITLE + ROW * (lines(section) + (section.more ? 1 : 0));
  const height = sections.reduce((sum, section) => sum + heightOf(section), HEAD + FOOT);
  const canvas = h("canvas", { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const text = (words, x, y, font, fillStyle, textAlign, widest = WIDTH - 2 * MARGIN) => {
    Object.assign(pen, { font: `${font}px system-ui, sans-serif`, fillStyle, textAlign });
    pen.fillText(words, x, y, widest);
    return pen.measureText(words).width;
  };
  pen.fillStyle = "#12382d";
  pen.fillRect(0, 0, WIDTH, height);
  text(title, WIDTH / 2, 115, "800 72", "#ffd36b", "center");
  text(date, WIDTH / 2, 178, "400 38", "#fbf6e9", "center");
  let top = HEAD;
  for (const section of sections) {
    const width = (WIDTH - 2 * MARGIN + GAP) / section.columns - GAP;
    text(section.title, MARGIN, top + TITLE - 24, "700 42", "#ffd36b", "left");
    section.rows.forEach(([name, figure], index) => {
      const x = MARGIN + Math.floor(index / lines(section)) * (width + GAP);
      const y = top + TITLE + ROW * (index % lines(section));
      pen.fillStyle = "#2c5145";
      pen.fillRect(x, y, width, 2);
      const taken = text(figure, x + width, y + 38, "700 30", "#fbf6e9", "right");
      text(name, x, y + 38, "400 30", "#fbf6e9", "left", width - taken - 16);
    });
    top += heightOf(section);
    text(section.more, MARGIN, top - 14, "400 30", "#c8d6cd", "left");
  }
  text("Tranque", WIDTH / 2, height - 40, "400 32", "#c8d6cd", "center");
  return canvas.toDataURL();
}

export async function shareScreen() {
  const [night, ranking] = await Promise.all([get("/api/night/results"), get("/api/ratings")]);
  const heading = h("h1", {}, t("share"));
  if (!night.date)
    return h("div", { class: "page stack" }, heading, h("p", { class: "card soft" }, t("noRanking")));
  const made = report(night, ranking, periodName(ranking.periods.find((one) => one.id === ranking.period)));
  const picture = paint(made);
  const words = h("textarea", { readonly: true, rows: 6 }, asText(made));
  // navigator.clipboard does not exist on plain http.
  const copy = () => {
    words.select();
    toast(t(document.execCommand("copy") ? "copied" : "copyByHand"));
  };
  const download = `tranque-${new Date(night.date).toLocaleDateString("sv")}.png`;
  return h(
    "div",
    { class: "page stack" },
    heading,
    h(
      "div",
      { class: "choices" },
      h("a", { class: "button primary", href: picture, download }, t("savePicture")),
      button(t("copyText"), copy, { look: "primary" }),
    ),
    field(t("textForChat"), words),
    h("p", { class: "soft" }, t("holdToShare")),
    h("img", { class: "night-picture", src: picture, alt: `${made.title}, ${made.date}` }),
  );
}
