// Guided set-up: the phone's own preview, with what the server makes of it.
import { aimMarks, seatName, tappedPoint } from "../camera/aim.js";
import { speechSwitch } from "../camera/speech.js";
import { ApiError, get, post, reporting } from "../core/api.js";
import { button, h, icon, redraw, svg, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";

const POLL_MS = 1200;
const HAND_IN_PLAY = 5; // tiles in the chain: fewer were laid to check the picture
const SIDES = { bottom: [0.5, 0.92], right: [0.78, 0.5], top: [0.5, 0.08], left: [0.22, 0.5] };

const shelf = () =>
  svg(
    "svg",
    { class: "shelf", viewBox: "0 0 120 80", "aria-hidden": true },
    svg("path", { class: "cone", d: "M22 14L44 58h62z" }),
    svg("path", { d: "M2 26h26M4 2v76M40 58h70M48 58v20M102 58v20M62 55h8M76 55h8M14 24L25 6" }),
  );

export class Placing {
  constructor(video, changed, done) {
    this.video = video;
    this.changed = changed;
    this.done = done;
    /** @type {Schemas["Sight"] | null} */
    this.sight = null;
    this.drawn = null;
    this.asking = this.tapped = false;
    this.marks = h("div", { class: "marks" });
    this.steps = h("div", { class: "steps stack" });
    const onclick = (event) => this.seat(tappedPoint(event));
    this.preview = h("div", { class: "aim preview", onclick }, video, this.marks);
    this.request = h("h2");
    this.stand = h(
      "div",
      { class: "stand" },
      h("h1", { class: "unseen" }, t("camera")),
      shelf(),
      h("h2", {}, `1. ${t("standItHigh")}`),
    );
    const viewer = h("div", { class: "viewer" }, this.request, this.preview);
    this.element = h("div", { class: "placing" }, this.stand, viewer, this.steps);
    this.seat = reporting(async (south) => {
      this.sight = await post("/api/camera/seat", { south });
      this.tapped = true;
      changed();
    });
    setInterval(() => this.steps.hidden || this.ask(), POLL_MS);
  }

  async ask() {
    if (this.asking) return;
    this.asking = true;
    try {
      this.sight = await get("/api/camera/sight");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.sight = null; // the sender's trouble is shown
    } finally {
      this.asking = false;
    }
    this.changed();
  }

  // The video stays in the page under the dark screen, as Safari pauses one that is taken out.
  draw(shown) {
    for (const part of [this.stand, this.request, this.marks, this.steps]) part.hidden = !shown;
    if (!shown) return;
    const { sight, video } = this;
    const size = [video.videoWidth || 16, video.videoHeight || 9];
    const inPlay = table.camera.chain?.tiles.length >= HAND_IN_PLAY;
    this.preview.style.setProperty("--shape", String(size[0] / size[1]));
    this.preview.classList.toggle("discreet", inPlay);
    redraw(this.marks, sight && video.videoWidth > 0 && this.drawnOver(size));
    const south = seatName(table.match, "south");
    const side = ([edge, point]) => button(t("edges")[edge], () => this.seat(point));
    const { seated } = table.camera;
    // Seats from another night are not accepted unseen: the phone may stand elsewhere.
    const label = seated && !this.tapped ? t("placedAsBefore") : t("placed");
    // Drawn again only when it differs, so that no tap falls between two drawings.
    const state = JSON.stringify([south, seated, label, inPlay, sight?.advice.map(said), sight?.tile_width]);
    if (state === this.drawn) return;
    this.drawn = state;
    this.request.textContent = `2. ${t("tapSouth", south)}`;
    const wasOpen = this.steps.querySelector("details")?.open;
    const speechChanged = () => {
      this.drawn = null;
      this.changed();
    };
    redraw(
      this.steps,
      h("div", { role: "status", class: "stack" }, this.verdict()),
      button(label, this.done, { look: "primary", disabled: !seated }),
      speechSwitch(speechChanged),
      inPlay && h("p", { class: "soft" }, t("blurredInPlay")),
      h(
        "details",
        { open: wasOpen },
        h("summary", {}, t("orChooseASide")),
        h("div", { class: "choices" }, Object.entries(SIDES).map(side)),
      ),
    );
  }

  verdict() {
    const { advice = [], tile_width: width } = this.sight ?? {};
    if (advice.length) return advice.map((one) => warning(said(one)));
    return h("p", { class: "verdict" }, width ? [icon("check"), t("pictureIsGood", width)] : t("looking"));
  }

  drawnOver(size) {
    const { outline, area, south, advice } = this.sight;
    const placed = advice.map(({ at }) => ({ at: at?.map((share, axis) => share * size[axis]) }));
    const sight = { size, advice: placed };
    const [rings, seats] = aimMarks(table.match, { area, bottom: "south", south, sight, demo: false });
    const box = { class: "outline", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
    return [rings, svg("svg", box, svg("polygon", { points: outline.join(" ") })), south && seats];
  }
}
