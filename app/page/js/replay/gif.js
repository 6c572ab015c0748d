// An animated GIF, which every chat plays. Browsers have no encoder for it.
const COLOURS = 256;
const [CLEAR, END, MOST_CODES] = [256, 257, 4096];

const word = (number) => [number & 255, number >> 8];
const letters = (text) => [...text].map((letter) => letter.charCodeAt(0));

// The commonest colours, grouped by five bits a channel, and each pixel's nearest among them.
function indexed(rgba) {
  const bins = new Uint16Array(rgba.length / 4);
  const [counts, sums] = [new Uint32Array(1 << 15), new Uint32Array(3 << 15)];
  for (let n = 0; n < bins.length; n++) {
    bins[n] = ((rgba[4 * n] >> 3) << 10) | ((rgba[4 * n + 1] >> 3) << 5) | (rgba[4 * n + 2] >> 3);
    counts[bins[n]]++;
    for (let channel = 0; channel < 3; channel++) sums[3 * bins[n] + channel] += rgba[4 * n + channel];
  }
  const colourOf = (bin) => [0, 1, 2].map((channel) => Math.round(sums[3 * bin + channel] / counts[bin]));
  const used = [...counts.keys()].filter((bin) => counts[bin]).sort((a, b) => counts[b] - counts[a]);
  const palette = Array.from({ length: COLOURS }, (_, n) => colourOf(used[n] ?? used[0]));
  const nearest = new Uint8Array(counts.length);
  for (const bin of used) {
    const [red, green, blue] = colourOf(bin);
    const gaps = palette.map(([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2);
    nearest[bin] = gaps.indexOf(Math.min(...gaps));
  }
  return { palette: palette.flat(), pixels: bins.map((bin) => nearest[bin]) };
}

// LZW, as GIF has it: codes of 9 to 12 bits, low bits first, in blocks of up to 255 bytes.
function compressed(pixels) {
  const [bytes, codes] = [[], new Map()];
  let [held, bits, size, run] = [0, 0, 9, pixels[0]];
  function put(code) {
    for (held |= code << bits, bits += size; bits >= 8; bits -= 8, held >>= 8) bytes.push(held & 255);
    if (END + 1 + codes.size >= 1 << size && size < 12) size++;
  }
  put(CLEAR);
  for (let n = 1; n < pixels.length; n++) {
    const longer = (run << 8) | pixels[n];
    if (codes.has(longer)) {
      run = codes.get(longer);
      continue;
    }
    put(run);
    run = pixels[n];
    if (END + 1 + codes.size < MOST_CODES) codes.set(longer, END + 1 + codes.size);
    else {
      put(CLEAR);
      codes.clear();
      size = 9;
    }
  }
  put(run);
  put(END);
  if (bits) bytes.push(held);
  const blocks = [];
  for (let at = 0; at < bytes.length; at += 255) {
    const block = bytes.slice(at, at + 255);
    blocks.push(block.length, ...block);
  }
  return [8, ...blocks, 0];
}

/** @param {ImageData} picture */
export function gifFrame({ data, width, height }, seconds) {
  const { palette, pixels } = indexed(data);
  const timing = [0x21, 0xf9, 4, 0, ...word(Math.round(seconds * 100)), 0, 0];
  const place = [0x2c, 0, 0, 0, 0, ...word(width), ...word(height), 0x87];
  return Uint8Array.from([...timing, ...place, ...palette, ...compressed(pixels)]);
}

// It plays again and again.
export function gifOf(frames, width, height) {
  const head = [...letters("GIF89a"), ...word(width), ...word(height), 0x70, 0, 0];
  const loop = [0x21, 0xff, 11, ...letters("NETSCAPE2.0"), 3, 1, 0, 0, 0];
  return new Blob([Uint8Array.from([...head, ...loop]), ...frames, Uint8Array.of(0x3b)], {
    type: "image/gif",
  });
}
