// A hand as a short animation, which lingers on what the coach picked out.
import { h, svg } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { pageCss } from "../core/saving.js";
import { betterTile, decisionAt, verdictOn } from "./coaching.js";
import { moveInWords } from "./drawing.js";
import { gifFrame, gifOf } from "./gif.js";
import { scene } from "./scene.js";

const [WIDTH, TABLE, WORDS] = [540, 660, 150]; // in pixels: the table's height, and that below it
const MARGIN = 14;
const SECONDS = { move: 0.7, moment: 4, end: 4 };

async function pictureOf(drawing, css) {
  drawing.prepend(svg("style", {}, css));
  drawing.classList.add("flat");
  drawing.setAttribute("width", WIDTH);
  drawing.setAttribute("height", TABLE);
  const source = new XMLSerializer().serializeToString(drawing);
  const picture = h("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await picture.decode();
  return picture;
}

/** @param {CanvasRenderingContext2D} pen */
function wrapped(pen, text) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width < WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * @param {Sides} match
 * @param {Schemas["Replay"]} replay
 * @param {Schemas["Coaching"]} coaching
 */
export async function animationOf(match, replay, coaching) {
  const pen = h("canvas", { width: WIDTH, height: TABLE + WORDS }).getContext("2d", {
    willReadFrequently: true,
  });
  const [css, last, frames] = [pageCss(), replay.moves.length, []];
  const write = (text, y) => pen.fillText(text, WIDTH / 2, TABLE + y, WIDTH - 2 * MARGIN);

  async function add(step, words, note, seconds, better) {
    const picture = await pictureOf(scene(match, replay, step, { aspect: WIDTH / TABLE, better }), css);
    pen.fillStyle = "#0b1210";
    pen.fillRect(0, 0, WIDTH, TABLE + WORDS);
    pen.drawImage(picture, 0, 0);
    Object.assign(pen, { textAlign: "center", fillStyle: "#ffd36b", font: "700 26px system-ui, sans-serif" });
    write(words, 36);
    Object.assign(pen, { fillStyle: "#f7f2e4", font: "19px system-ui, sans-serif" });
    wrapped(pen, note).forEach((line, n) => write(line, 65 + 24 * n));
    frames.push(gifFrame(pen.getImageData(0, 0, WIDTH, TABLE + WORDS), seconds));
  }

  for (let step = 1; step <= last; step++) {
    const moment = coaching?.moments.includes(step) ? decisionAt(coaching, step) : null;
    const note = moment ? verdictOn(moment).textContent : t("moveOf", step, last);
    await add(
      step,
      moveInWords(match, replay, step),
      note,
      SECONDS[moment ? "moment" : "move"],
      betterTile(moment),
    );
  }
  await add(last, "Tranque", said(replay.explanation), SECONDS.end);
  return gifOf(frames, WIDTH, TABLE + WORDS);
}
