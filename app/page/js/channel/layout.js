// Fits cards into a box, and names into a card. Widths of text come from the caller.

const LEAST_SCALE = 0.8; // of a name, before it is shortened instead
const LAST_SCALE = 0.62; // before it ends in an ellipsis
const MOST_STRETCH = [1.7, 1.3]; // of a card's width and height, over what its form needs

/**
 * The grid that gives `count` cards the largest text, which is never over `largest`.
 * A `form` is a card's width and height in em, with its margin. The rest is in pixels.
 */
export function arrange(count, box, form, largest) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    const size = Math.min(box.width / columns / form.width, box.height / rows / form.height, largest);
    return {
      columns,
      rows,
      size,
      width: Math.min(box.width, columns * form.width * size * MOST_STRETCH[0]),
      height: Math.min(box.height, rows * form.height * size * MOST_STRETCH[1]),
    };
  });
  return grids.reduce((best, one) => (one.size > best.size + 0.01 ? one : best));
}

// "Ana de la Cruz Ortiz", "Ana de la Cruz O.", "Ana C. O.", "Ana C."
function shortForms(name) {
  const words = name.split(" ");
  const isLink = (word) => /^(de|del|la|las|los|y|van|von|da)$/.test(word);
  const initial = (word) => (/^\p{L}{3}/u.test(word) ? `${[...word][0]}.` : word);
  const forms = words.map((_, index) => {
    const [whole, rest] = [words.slice(0, words.length - index), words.slice(words.length - index)];
    while (whole.length > 1 && isLink(whole.at(-1))) whole.pop();
    return [...whole, ...rest.filter((word) => !isLink(word)).map(initial)];
  });
  return [...new Set([...forms, forms.at(-1).slice(0, 2)].map((form) => form.join(" ")))];
}

// The players' names, shorter each time, by taking from whichever is longest.
function* shorterAndShorter(players) {
  const left = players.map(shortForms);
  for (;;) {
    yield left.map(([form]) => form);
    const [longest] = left.filter((forms) => forms[1]).sort((a, b) => b[0].length - a[0].length);
    if (!longest) return;
    longest.shift();
  }
}

function halves(name, measure) {
  const words = name.split(" ");
  const ways = words.map((_, n) => [words.slice(0, n).join(" "), words.slice(n).join(" ")].filter(Boolean));
  const widest = (lines) => Math.max(...lines.map(measure));
  return ways.reduce((best, one) => (widest(one) < widest(best) ? one : best));
}

/**
 * A name in `most` lines of `width`, as whole and as large as it can be.
 * Only people's names are shortened: two with a slash between them, or one that `isPerson`.
 */
export function fitName(name, { width, most, isPerson }, measure) {
  const players = name.split(" / ");
  let fitted;
  for (const parts of players.length > 1 || isPerson ? shorterAndShorter(players) : [players]) {
    const whole = parts.join(" / ");
    const isSplit = most > 1 && (parts.length === 2 || measure(whole) > width);
    const lines = !isSplit ? [whole] : parts.length === 2 ? parts : halves(whole, measure);
    fitted = { lines, scale: Math.min(width / Math.max(...lines.map(measure)), 1) };
    if (fitted.scale >= LEAST_SCALE) break;
  }
  return { ...fitted, scale: Math.max(fitted.scale, LAST_SCALE) };
}

// The `turn`th page of a list, round and round. The first `kept` rows are on every page.
export function pageOf(rows, size, turn, kept = 0) {
  if (rows.length <= size) return rows;
  const [rest, step] = [rows.slice(kept), size - kept];
  const start = (turn % Math.ceil(rest.length / step)) * step;
  return [...rows.slice(0, kept), ...rest.slice(start, start + step)];
}
