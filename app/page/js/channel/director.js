// Chooses the table that the channel cuts to, and the one that the overlay follows.
// Both take the room's tables at a glance, and give a table's number and when to ask again.

const NEAR = 0.75; // of the target
const FIRST_CUT_MS = 6000;
const CUT_MS = 15000;
const BETWEEN_CUTS_MS = 25000;
const VICTORY_MS = 12000;
const ABANDONED_MS = 20 * 60000; // with no change of the score

// How far a match has come: to its target, or through its hands where the lowest total wins.
const share = ({ score, target, next_hand: next, hand_count: hands, lowest_wins: lowestWins }) =>
  lowestWins ? (next - 1) / hands : Math.max(...Object.values(score)) / target;
const inPlay = ({ match }) => Boolean(match && !match.winner);

// Cuts take turns with the whole room. One that sees its match won stays for the victory.
export function cutter() {
  let seen = new Map(); // for each match, its score, since when, and when it was last cut to
  let [cut, notBefore] = [null, null];
  return function choose(room, now) {
    notBefore ??= now + FIRST_CUT_MS;
    const note = ({ match }) => {
      const [before, score] = [seen.get(match.id), JSON.stringify(match.score)];
      return before?.score === score ? before : { shown: before?.shown ?? 0, score, since: now };
    };
    seen = new Map(room.filter(inPlay).map((one) => [one.match.id, note(one)]));
    const shown = cut && room.find((one) => one.match?.id === cut.match);
    if (shown?.match.winner && !cut.won) cut = { ...cut, won: true, until: now + VICTORY_MS };
    if (cut && (!shown || now >= cut.until)) [cut, notBefore] = [null, now + BETWEEN_CUTS_MS];
    if (!cut && now >= notBefore) {
      const of = (one) => seen.get(one.match.id);
      const [next] = room
        .filter((one) => inPlay(one) && share(one.match) >= NEAR && now - of(one).since < ABANDONED_MS)
        .sort((a, b) => of(a).shown - of(b).shown || share(b.match) - share(a.match));
      if (next) {
        of(next).shown = now;
        cut = { table: next.table, match: next.match.id, until: now + CUT_MS };
      }
    }
    const due = cut?.until ?? notBefore;
    return { table: cut?.table ?? null, wait: due > now ? due - now : Infinity };
  };
}

// The owner's choice, if any. Otherwise a match is followed to its end: one with a camera, or else
// one that is being scored, at the lowest table, where a tournament's leaders play.
export function featurer() {
  let current = null;
  const worth = (one) => 2 * Number(one.camera === "watching") + Number(one.match.next_hand > 1);
  return function choose(room, chosen, now) {
    if (room.some((one) => one.table === chosen)) return { table: chosen, wait: Infinity };
    const shown = current && room.find((one) => one.match?.id === current.match);
    if (shown) current.until = shown.match.winner ? (current.until ?? now + VICTORY_MS) : null;
    const stays = shown && (shown.match.winner ? now < current.until : worth(shown) > 0);
    const [best] = room.filter(inPlay).sort((a, b) => worth(b) - worth(a) || a.table - b.table);
    const next = stays ? shown : (best ?? shown ?? room.find((one) => one.match));
    if (next && next !== shown) current = { match: next.match.id, until: null };
    return { table: next?.table ?? null, wait: current?.until > now ? current.until - now : Infinity };
  };
}
