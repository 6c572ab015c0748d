// Looks at the table five times a second, and encodes what the policy chooses.
import { h } from "../core/dom.js";
import { THUMBNAIL_SIDE } from "./changes.js";
import { inPixels } from "./parts.js";
import { QUALITY, SMALL_SIDE, STEP } from "./policy.js";

const LOOKS_COUNTED = 30;
const SLOWEST_STEP = 0.4; // seconds between looks, beyond which moves are missed

// `draw` takes a canvas or a video, the size to draw it at, and the part of it to take.
function surface(willReadFrequently = false) {
  const canvas = h("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently });
  const draw = (source, [width, height], [x, y, across, down] = [0, 0, source.width, source.height]) => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.drawImage(source, x, y, across, down, 0, 0, width, height);
    return canvas;
  };
  return { canvas, draw, context };
}

const within = (side, size) => size.map((one) => Math.round(one * Math.min(side / Math.max(...size), 1)));

// Encodes at once. With `toBlob`, Chromium on a phone waits up to four seconds for idle time.
function jpeg(canvas, quality) {
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// Seconds that only grow. A phone's timer stops while it sleeps, and its calendar can be set back.
function clock() {
  let [slept, timer, calendar] = [0, performance.now(), Date.now()];
  return () => {
    const missed = Date.now() - calendar - (performance.now() - timer);
    [timer, calendar] = [performance.now(), Date.now()];
    if (missed > 1000) slept += missed;
    return (timer + slept) / 1000;
  };
}

// Gives a function that says whether the phone is too slow to keep up.
export function film(lens, cutting, policy, send) {
  const [whole, part, half, small, thumbnail] = [surface(), surface(), surface(), surface(), surface(true)];
  const now = clock();
  let [lookedAt, lastPart, sharpAt] = [[], "", 0];

  function look() {
    if (!lens.live) return (lookedAt = []);
    const { video } = lens;
    const time = now();
    lookedAt = [...lookedAt.slice(-LOOKS_COUNTED), time];
    const { area, pixels, size } = cutting.of(video.videoWidth, video.videoHeight);
    if (lastPart !== (lastPart = String([area, size]))) policy.startOver();
    // Scales down by halves, which every browser averages well. In one step, edges would shimmer.
    whole.draw(video, size, pixels);
    half.draw(whole.canvas, within(2 * SMALL_SIDE, size));
    small.draw(half.canvas, within(SMALL_SIDE, size));
    const { width, height } = thumbnail.draw(small.canvas, within(THUMBNAIL_SIDE, size));
    const kind = policy.choose(time, thumbnail.context.getImageData(0, 0, width, height));
    if (!kind) return;
    const boxes = kind === "parts" ? policy.boxes.map((box) => inPixels(box, { width, height }, size)) : [];
    const jpegs = [
      kind !== "same" && jpeg(small.canvas, QUALITY),
      kind === "whole" && jpeg(whole.canvas, policy.quality),
      ...boxes.map((box) => jpeg(part.draw(whole.canvas, [box[2], box[3]], box), QUALITY)),
    ].filter(Boolean);
    if (jpegs.some((one) => !one.length)) return policy.startOver(); // the phone is short of memory
    const body = new Blob(jpegs, { type: "image/jpeg" });
    if (kind !== "same") policy.encoded(kind, body.size);
    const query = {
      small: jpegs[0]?.length ?? 0,
      cut: area,
      full: Math.max(video.videoWidth, video.videoHeight),
    };
    if (boxes.length) {
      const parts = boxes.map(([left, top], n) => [left, top, jpegs[n + 1].length]);
      Object.assign(query, { parts, size, after: sharpAt.toFixed(3) });
    }
    if (kind === "whole" || kind === "parts") sharpAt = time;
    send({ time, kind, body, bytes: body.size, query });
  }

  setInterval(look, 1000 * STEP);
  return () =>
    lookedAt.length > LOOKS_COUNTED && lookedAt.at(-1) - lookedAt[0] > LOOKS_COUNTED * SLOWEST_STEP;
}
