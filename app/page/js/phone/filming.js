// Looks at the camera five times a second, and encodes what the policy chooses.
import { h } from "../core/dom.js";
import { THUMBNAIL_SIDE } from "./changes.js";
import { SMALL_QUALITY, SMALL_SIDE, STEP, WHOLE_SIDE } from "./policy.js";

const MOST_ENCODING = 4; // a phone that cannot keep up skips moments

function canvasOf(side, willReadFrequently = false) {
  const canvas = h("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently });
  const draw = (source, { videoWidth: width, videoHeight: height }) => {
    const scale = Math.min(side / Math.max(width, height), 1);
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    context.drawImage(source, 0, 0, size.width, size.height);
    return canvas;
  };
  return { canvas, draw, context };
}

const jpeg = (canvas, quality) => new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));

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

export function film(lens, policy, send) {
  // By halves, as every browser averages those well. In one step, edges would shimmer.
  const [whole, half, small] = [WHOLE_SIDE, 2 * SMALL_SIDE, SMALL_SIDE].map((side) => canvasOf(side));
  const thumbnail = canvasOf(THUMBNAIL_SIDE, true);
  const now = clock();
  let [inOrder, encoding] = [Promise.resolve(), 0];

  function look() {
    if (!lens.live || encoding >= MOST_ENCODING) return;
    const { video } = lens;
    const time = now();
    const { width, height } = thumbnail.draw(small.draw(half.draw(video, video), video), video);
    const kind = policy.choose(time, thumbnail.context.getImageData(0, 0, width, height));
    if (!kind) return;
    const parts = [
      kind !== "same" && jpeg(small.canvas, SMALL_QUALITY),
      kind === "whole" && jpeg(whole.draw(video, video), policy.quality),
    ].filter(Boolean);
    encoding++;
    inOrder = inOrder.then(async () => {
      const blobs = await Promise.all(parts);
      encoding--;
      if (blobs.includes(null)) return policy.startOver(); // the phone is short of memory
      const body = new Blob(blobs, { type: "image/jpeg" });
      if (kind !== "same") policy.encoded(kind, body.size);
      send({ time, kind, body, bytes: body.size, small: blobs[0]?.size ?? 0 });
    });
  }

  setInterval(look, 1000 * STEP);
}
