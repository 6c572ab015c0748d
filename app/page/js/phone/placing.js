// Guided set-up: the phone's own preview, with what the server makes of it.
import { seatName, tappedPoint } from "../camera/aim.js";
import { speechSwitch } from "../camera/speech.js";
import { post, reporting } from "../core/api.js";
import { button, h, icon, redraw, svg, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { table } from "../core/table.js";
import { inPlay } from "./cutting.js";
import { marksOf, tableBox } from "./marks.js";

const SIDES = { bottom: [0.5, 0.92], right: [0.92, 0.5], top: [0.5, 0.08], left: [0.08, 0.5] };

const shelf = () =>
  svg(
    "svg",
    { class: "shelf", viewBox: "0 0 120 80", "aria-hidden": true },
    svg("path", { class: "cone", d: "M22 14L44 58h62z" }),
    svg("path", { d: "M2 26h26M4 2v76M40 58h70M48 58v20M102 58v20M62 55h8M76 55h8M14 24L25 6" }),
  );

export class Placing {
  // `actions` are `changed`, `done` and `nextLens`.
  constructor(lens, actions) {
    this.lens = lens;
    this.actions = actions;
    /** @type {Schemas["SightView"] | null} */
    this.sight = null;
    this.drawn = null;
    this.south = null; // tapped, and not sent until Done: one stray touch must not change the seats
    this.marks = h("div", { class: "marks" });
    this.steps = h("div", { class: "steps stack" });
    const onclick = (event) => this.mark(tappedPoint(event));
    this.preview = h("div", { class: "aim preview", onclick }, lens.video, this.marks);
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
    this.finish = reporting(async () => {
      if (this.south) await post("/api/camera/seat", { south: this.south });
      else if (table.camera.seats_to_confirm) await post("/api/camera/seat", { confirm: true });
      actions.done();
    });
  }

  mark(south) {
    if (this.lens.live) this.south = south;
    this.actions.changed();
  }

  // The video stays in the page under the dark screen, as Safari pauses one that is taken out.
  // `unasked` is for a preview that nobody opened, which may be showing a rack.
  draw(shown, unasked) {
    for (const part of [this.stand, this.request, this.marks, this.steps]) part.hidden = !shown;
    if (!shown) return (this.south = this.sight = null);
    const { video, live, number } = this.lens;
    const sight = live ? this.sight : null;
    const size = [video.videoWidth || 16, video.videoHeight || 9];
    const playing = inPlay(table.camera);
    this.preview.style.setProperty("--shape", String(size[0] / size[1]));
    this.preview.classList.toggle("discreet", playing || unasked);
    redraw(this.marks, sight && marksOf(sight, this.south ?? sight.south, size));
    const name = seatName(table.match, "south");
    const { seated } = table.camera;
    // Drawn again only when it differs, so that no tap falls between two drawings.
    const facts = [name, seated, playing, live, number, Boolean(this.south)];
    const state = JSON.stringify([facts, sight?.advice.map(said), sight?.tile_width]);
    if (state === this.drawn) return;
    this.drawn = state;
    this.request.textContent = `2. ${t("tapSouth", name)}`;
    const speechChanged = () => {
      this.drawn = null;
      this.actions.changed();
    };
    // Seats from another night are not accepted unseen: the phone may stand elsewhere.
    const label = seated && !this.south ? t("placedAsBefore") : t("placed");
    redraw(
      this.steps,
      h("div", { role: "status", class: "stack" }, live ? this.verdict() : h("p", {}, t("noPictureYet"))),
      button(label, this.finish, { look: "primary", disabled: !live || !(seated || this.south) }),
      seated && this.south && button(t("keepTheSeats"), () => this.mark(null)),
      speechSwitch(speechChanged),
      playing && h("p", { class: "soft" }, t("blurredInPlay")),
      this.folded("sides", t("orChooseASide"), h("div", { class: "choices" }, this.sides())),
      this.lens.lenses.length > 1 && this.folded("lenses", t("anotherLens"), this.lensChoice()),
    );
  }

  folded(name, summary, content) {
    const open = this.steps.querySelector(`.${name}[open]`) !== null;
    return h("details", { class: name, open }, h("summary", {}, summary), content);
  }

  sides() {
    const beside = ([x, y]) => {
      const [left, top, right, bottom] = this.sight ? tableBox(this.sight) : [0, 0, 1, 1];
      return [left + x * (right - left), top + y * (bottom - top)];
    };
    const side = ([edge, point]) => button(t("edges")[edge], () => this.mark(beside(point)));
    return Object.entries(SIDES).map(side);
  }

  lensChoice() {
    const { number, lenses } = this.lens;
    return h(
      "div",
      { class: "stack" },
      number >= 0 && h("p", { class: "soft" }, t("lensInUse", number + 1, lenses.length)),
      button(t("nextLens"), this.actions.nextLens),
    );
  }

  verdict() {
    const { advice = [], tile_width: width } = this.sight ?? {};
    if (advice.length) return advice.map((one) => warning(said(one)));
    return h("p", { class: "verdict" }, width ? [icon("check"), t("placeWillDo", width)] : t("looking"));
  }
}
