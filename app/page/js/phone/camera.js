// Joins the parts of a camera phone, and chooses between its two screens: set-up, and the dark one.
import { speakNews } from "../camera/speech.js";
import { h, redraw } from "../core/dom.js";
import { onChange, table, watchTable } from "../core/table.js";
import { Cutting } from "./cutting.js";
import { darkScreen } from "./dark.js";
import { film } from "./filming.js";
import { Focus } from "./focus.js";
import { Lens } from "./lens.js";
import { Placing } from "./placing.js";
import { Policy } from "./policy.js";
import { Sender, note, tonight } from "./sender.js";
import { watchSight } from "./sight.js";
import { troublesOf } from "./troubles.js";

const UNTOUCHED_MS = 120000; // time without a touch until the preview goes dark, if the seats are known

export function beTheCamera(screen, notices) {
  const policy = new Policy();
  const [lens, sender] = [new Lens(draw), new Sender(policy, draw)];
  const [focus, cutting] = [new Focus(lens), new Cutting(tonight().cut, (cut) => note({ cut }))];
  const placing = new Placing(lens, { changed: draw, done, nextLens });
  const isSlow = film(lens, cutting, policy, (frame) => sender.send(frame));
  const dark = h("section", { class: "dark" });
  let [placed, isDark, touchedAt, drawn] = [Boolean(tonight().placed), false, Date.now(), ""];

  function setPlaced(now) {
    note({ placed: (placed = now) });
    draw();
  }

  function done() {
    table.camera.seats_to_confirm = false; // the stream may say so a moment later
    cutting.placed(table.camera);
    judgeFocus(placing.sight?.sharp);
    setPlaced(true);
  }

  function nextLens() {
    cutting.use(null);
    placing.south = placing.sight = null;
    lens.useNext();
  }

  function takeOver() {
    placed = false;
    cutting.use(null);
    sender.takeOver();
    lens.start();
  }

  async function judgeFocus(sharp) {
    await focus.judge(sharp);
    // Forces a frame: a blur alone would send none.
    if (focus.unproven) setTimeout(() => policy.startOver(), 1000);
  }

  function told(sight) {
    cutting.consider(sight, [lens.video.videoWidth, lens.video.videoHeight], !isDark);
    if (isDark) judgeFocus(sight?.sharp);
    else placing.sight = sight;
    draw();
  }

  function draw() {
    const { camera } = table;
    const replaced = sender.state === "replaced";
    if (replaced) lens.stop();
    isDark = replaced || (placed && camera.seated !== false && !camera.seats_to_confirm);
    if (sender.upToDate) cutting.follow(camera, !isDark);
    if (!isDark) focus.release();
    policy.eager = !isDark;
    placing.draw(!isDark, placed && Date.now() - touchedAt > UNTOUCHED_MS);
    dark.hidden = !isDark;
    document.body.classList.toggle("is-dark", isDark);
    const above = h("div", {}, troublesOf({ sender, lens, isDark, isSlow: isSlow(), takeOver }));
    const content = darkScreen(lens.live && sender.state === "sending", () => setPlaced(false));
    if (replaced) content.pop();
    const words = [above, ...content].map((one) => one?.textContent).join();
    if (words === drawn) return;
    drawn = words;
    redraw(notices, [...above.children], notices.querySelector(".toast"));
    redraw(dark, content);
  }

  screen.append(placing.element, dark);
  addEventListener("pointerdown", () => (touchedAt = Date.now()));
  addEventListener("keydown", () => (touchedAt = Date.now()));
  setInterval(() => {
    if (Date.now() - touchedAt > UNTOUCHED_MS) {
      placing.south = null;
      if (!placed && table.camera.seated) setPlaced(true);
    }
    draw();
  }, 1000);
  onChange(draw);
  onChange(speakNews);
  watchTable();
  watchSight(() => ({ placing: !isDark && lens.live, unproven: focus.unproven }), told);
  if (sender.state !== "replaced") lens.start();
  draw();
}
