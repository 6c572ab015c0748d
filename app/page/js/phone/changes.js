// Where two thumbnails of the table differ. A thumbnail is RGBA, as in ImageData.
export const THUMBNAIL_SIDE = 240; // pixels of the long side, at which a tile is about three wide

const BLOCK = 5; // pixels: changes are counted in squares of about a tile's length
const CHANGE = 0.09; // least change, as a share of brightness: above noise, below a hand on wood
const DARK = 40; // grey levels added to the brightness, so that grain in the dark is no change
const TREMBLE = 0.8;
const SPECK = 3; // pixels that must differ for their block to count

// The factor that brings `now` to the exposure of `then`. A median, so that an arm is no part of it.
function gain(now, then, channel) {
  const ratios = [];
  for (let at = channel; at < now.length; at += 4 * 97) ratios.push((then[at] + 4) / (now[at] + 4));
  return ratios.sort((a, b) => a - b)[ratios.length >> 1];
}

// Whether a value is outside those of the pixel's neighbours, as a swaying camera moves edges by a pixel.
function isNew(value, data, at, row, allowed) {
  let [least, most] = [255, 0];
  for (let line = at - row; line <= at + row; line += row)
    for (let near = line - 4; near <= line + 4; near += 4) {
      least = Math.min(least, data[near]);
      most = Math.max(most, data[near]);
    }
  // Slack grows with contrast, as a thin line loses half of its own while it lies across two pixels.
  const slack = allowed + TREMBLE * (most - least);
  return value < least - slack || value > most + slack;
}

// The numbers of the blocks that differ, row by row, and how many make a row.
export function changedBlocks(now, then) {
  const { width, height, data } = now;
  const [before, row, across] = [then.data, 4 * width, Math.ceil(width / BLOCK)];
  const gains = [0, 1, 2].map((channel) => gain(data, before, channel));
  const counts = new Uint8Array(across * Math.ceil(height / BLOCK));
  const blocks = [];
  for (let y = 1; y < height - 1; y++)
    for (let x = 1; x < width - 1; x++)
      for (let channel = 0; channel < 3; channel++) {
        const at = y * row + 4 * x + channel;
        const value = data[at] * gains[channel];
        const allowed = CHANGE * (Math.max(value, before[at]) + DARK);
        if (Math.abs(value - before[at]) <= allowed) continue;
        const undone = before[at] / gains[channel];
        if (!isNew(value, before, at, row, allowed) && !isNew(undone, data, at, row, allowed)) continue;
        const block = Math.floor(y / BLOCK) * across + Math.floor(x / BLOCK);
        if (++counts[block] === SPECK) blocks.push(block);
        break;
      }
  return { blocks, across };
}

// Whether any of the `changed` blocks has no `moving` one beside it.
export function someAtRest(changed, moving) {
  const astir = new Set(moving.blocks);
  const steps = [-1, 0, 1];
  return changed.blocks.some((block) =>
    steps.every((down) => steps.every((right) => !astir.has(block + down * changed.across + right))),
  );
}
