// Which known names somebody means, from a few letters typed without accents or capitals.
const NEAR_FROM = 4; // letters that must be typed before one of them may be wrong

const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}\s]/gu, "")
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .join(" ");

export const sameName = (first, second) =>
  first.trim().normalize().toLowerCase() === second.trim().normalize().toLowerCase();

function oneLetterApart(first, second) {
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const [a, b] = [first.slice(same), second.slice(same)];
  return a.slice(1) === b.slice(1) || a === b.slice(1) || a.slice(1) === b;
}

// The same name comes first, then those that start so, those with such a word, and near misses.
export function matching(known, typed, nameOf = (one) => one) {
  const letters = plain(typed);
  const tests = [
    (name) => name === letters,
    (name) => name.startsWith(letters),
    (name) => name.includes(` ${letters}`),
    (name) => letters.length >= NEAR_FROM && oneLetterApart(name, letters),
  ];
  const ranks = known.map((one) => tests.findIndex((test) => test(plain(nameOf(one)))));
  return tests.flatMap((_, rank) => known.filter((_one, index) => ranks[index] === rank));
}
