// Which part of the camera's picture is sent, and how sharp. It never changes during a hand.
import { WHOLE_SIDE } from "./policy.js";

const HAND_IN_PLAY = 5; // tiles in a chain that mean a hand has begun: fewer may be a trial
const ALL = [0, 0, 1, 1];

const chainLength = (camera) => camera.chain?.tiles.length ?? 0;
export const inPlay = (camera) => chainLength(camera) >= HAND_IN_PLAY || Boolean(camera.play);

// Whether a hand is over. It needs a result, as the chain also vanishes when somebody leans over it.
function betweenHands(camera) {
  const { count, waiting } = camera;
  return !chainLength(camera) && Boolean(count || (waiting?.final && !waiting.superseded));
}

const isCentred = ([left, top, right, bottom]) =>
  Math.abs(left + right - 1) + Math.abs(top + bottom - 1) < 1e-6;

// A cut is the server's `area` and `scale`, with the `size` of the picture that it was made for.
export class Cutting {
  constructor(cut, keep) {
    this.cut = cut ?? null;
    this.keep = keep;
    this.offer = null;
    this.spoilt = false; // the table is no longer where the cut is
  }

  // The `area` to send of a picture of this size, its `pixels` there, and the `size` to send it at.
  of(width, height) {
    if (this.cut && String(this.cut.size) !== String([width, height])) this.turn(width, height);
    const { area, scale } = this.cut ?? { area: ALL, scale: WHOLE_SIDE / Math.max(width, height) };
    const [left, top, right, bottom] = area.map((share, n) => Math.round(share * (n % 2 ? height : width)));
    const sides = [right - left, bottom - top];
    const size = sides.map((side) => Math.round(side * Math.min(scale, 1)));
    return { area, pixels: [left, top, ...sides], size };
  }

  // Follows a rotated picture. Only a centred cut is kept, as a phone does not say which way it turned.
  turn(width, height) {
    const { area, scale, size } = this.cut;
    const [left, top, right, bottom] = area;
    const turned = String(size) === String([height, width]) && isCentred(area);
    this.use(turned ? { area: [top, left, bottom, right], scale, size: [width, height] } : null);
  }

  /** @param {Schemas["SightView"] | null} sight */
  consider(sight, size, placing) {
    // While it is placed the phone may move, so only the latest offer counts.
    if (sight?.cut || placing) this.offer = sight?.cut ? { ...sight.cut, size } : null;
    this.spoilt ||= Boolean(this.cut && sight?.outgrown);
  }

  // Called whenever the camera's state may have changed, and the server has all the frames.
  follow(camera, placing) {
    this.spoilt ||= Boolean(this.cut && camera.seats_to_confirm);
    if (this.spoilt && (placing ? !inPlay(camera) : betweenHands(camera))) this.use(null);
    else if (!placing && betweenHands(camera)) this.takeTheOffer();
  }

  placed(camera) {
    if (!inPlay(camera)) this.takeTheOffer();
  }

  takeTheOffer() {
    if (this.offer && !this.cut) this.use(this.offer);
  }

  use(cut) {
    [this.cut, this.offer, this.spoilt] = [cut, null, false];
    this.keep(cut);
  }
}
