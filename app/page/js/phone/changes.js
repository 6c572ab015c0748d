// Where two thumbnails of the table differ. A thumbnail is RGBA, as in ImageData.
export const THUMBNAIL_SIDE = 240; // pixels of the long side, at which a tile is about three wide
export const BLOCK = 5; // pixels: changes are counted in squares of about a tile's length

const CHANGE = 0.09; // least change, as a share of brightness: above noise, below a hand on wood
const DARK = 40; // grey levels added to the brightness, so that grain in the dark is no change
const SPECK = 3; // pixels that must differ for their block to count

// How far an edge may move and be no change: by `reach` pixels, and by `slack` of its contrast.
// A thin line loses half of its own contrast while it lies across two pixels.
const TREMBLE = { reach: 1, slack: 0.8 }; // of the camera
export const SWAY = { reach: 4, slack: 0 }; // of someone who sits

// Each channel's factor that brings `now` to the exposure of `then`. Medians, to leave out an arm.
export const gainsOf = (now, then) =>
  [0, 1, 2].map((channel) => {
    const ratios = [];
    for (let at = channel; at < now.data.length; at += 4 * 97)
      ratios.push((then.data[at] + 4) / (now.data[at] + 4));
    return ratios.sort((a, b) => a - b)[ratios.length >> 1];
  });

// Whether a value is outside those of the pixel's neighbours.
function isNew(value, { data, width, height }, x, y, channel, allowed, { reach, slack }) {
  const [left, right] = [Math.max(x - reach, 0), Math.min(x + reach, width - 1)];
  let [least, most] = [255, 0];
  for (let row = Math.max(y - reach, 0); row <= y + reach && row < height; row++)
    for (let column = left; column <= right; column++) {
      const near = data[4 * (row * width + column) + channel];
      if (near < least) least = near;
      if (near > most) most = near;
    }
  const beyond = allowed + slack * (most - least);
  return value < least - beyond || value > most + beyond;
}

// The numbers of the blocks that differ, counted row by row.
export function changedBlocks(now, then, tolerance = TREMBLE) {
  const { width, height, data } = now;
  const [before, across, gains] = [then.data, Math.ceil(width / BLOCK), gainsOf(now, then)];
  const counts = new Uint8Array(across * Math.ceil(height / BLOCK));
  const blocks = [];
  for (let y = 1; y < height - 1; y++)
    for (let x = 1; x < width - 1; x++)
      for (let channel = 0; channel < 3; channel++) {
        const at = 4 * (y * width + x) + channel;
        const value = data[at] * gains[channel];
        const allowed = CHANGE * (Math.max(value, before[at]) + DARK);
        if (Math.abs(value - before[at]) <= allowed) continue;
        const block = Math.floor(y / BLOCK) * across + Math.floor(x / BLOCK);
        if (counts[block] >= SPECK) break;
        if (
          !isNew(value, then, x, y, channel, allowed, tolerance) &&
          !isNew(before[at] / gains[channel], now, x, y, channel, allowed, tolerance)
        )
          continue;
        if (++counts[block] === SPECK) blocks.push(block);
        break;
      }
  return blocks;
}
