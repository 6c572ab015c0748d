// What each table's card says, whether it plays a tournament's match, a night's or its own.
import { t } from "../core/language.js";
import { callTo } from "../match/calls.js";
import { PAIRS, SEATS, inPairs, nameOf, seatsOf, sidesOf } from "../match/sides.js";
import { ownClock } from "../tournament/clocks.js";
import { byTable, isWaiting, markedName } from "../tournament/parts.js";

/**
 * @typedef {{ side: string, name: string, points?: number, won?: boolean, seats?: string[] }} CardSide
 * @typedef {{ number: number | null, state: string, note: string, sides: CardSide[], target?: number,
 *   arePeople?: boolean, clock?: Element, hasCamera?: boolean }} Card
 */

const free = (number, note) => ({ number, state: "free", note, sides: [] });

/**
 * @param {Schemas["TableAtAGlance"]} glance
 * @returns {Card}
 */
export function ofAMatch({ table: number, match, camera }) {
  if (!match) return free(number, t("tableIsFree"));
  const inPlay = match.provisional ? t("provisional") : t("handNumber", match.next_hand);
  const goal = match.lowest_wins ? t("lowestWinsBriefly") : t("toTarget", match.target);
  const order = (a, b) => (match.lowest_wins ? match.score[a] - match.score[b] : 0);
  return {
    number,
    state: match.winner ? "over" : match.provisional ? "provisional" : "playing",
    note: match.winner ? t("endings").played : `${inPlay} · ${goal}`,
    target: match.target,
    arePeople: !inPairs(match),
    hasCamera: camera === "watching",
    sides: sidesOf(match)
      .sort(order)
      .map((side) => ({
        side,
        name: nameOf(match, side),
        points: match.score[side],
        won: match.winners.includes(side),
      })),
  };
}

/** @param {Schemas["Call"]} call */
function ofACall({ table: number, seats }) {
  const names = Object.fromEntries(SEATS.map((seat) => [seat, seats[seat].name]));
  const side = (one) => ({ side: one, name: nameOf({ names, score: {} }, one), seats: seatsOf(one) });
  return { number, state: "called", note: "", sides: PAIRS.map(side) };
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["TableAtAGlance"]} [glance] The table where it is played.
 * @returns {Card}
 */
function ofAFixture(tournament, seat, glance) {
  const { outcome } = seat;
  const points = outcome?.points ?? (seat.match && seat.score);
  const waiting = isWaiting(seat) ? t("waitsForATable") : t("aboutToStart");
  return {
    number: seat.left_table ? null : seat.at,
    state: outcome ? "over" : seat.match ? "playing" : "drawn",
    note: outcome ? t("endings")[outcome.status] : waiting,
    ...(glance && !outcome && ofAMatch(glance)),
    ...(seat.for_third && { note: t("thirdPlace") }),
    target: tournament.round.target,
    clock: ownClock(tournament, seat),
    sides: PAIRS.map((side, n) => ({
      side,
      name: markedName(tournament, seat.sides[n]),
      points: points ? points[n] : undefined,
      won: outcome?.winner === n,
      seats: seatsOf(side),
    })),
  };
}

/**
 * @param {TableState} state
 * @returns {Card[]}
 */
export function tableCards({ room, queue, tournament }) {
  const seats = byTable(tournament?.round?.tables ?? []);
  const glanceAt = (seat) => seat.match && room.find((one) => one.match?.id === seat.match);
  const fixtures = seats.map((seat) => ofAFixture(tournament, seat, glanceAt(seat)));
  const own = room.flatMap((glance) => {
    const [number, { match }] = [glance.table, glance];
    if (seats.some((seat) => seat.at === number && !seat.outcome)) return [];
    const tonight = queue?.floor.find((one) => one.table === number);
    if (callTo(number)) return ofACall(callTo(number));
    if (match && seats.some((seat) => seat.match === match.id)) return [];
    const isBusy = match && !match.winner;
    // Beside a tournament, only a table that plays a match of its own has a card.
    if (tournament && !(isBusy && match.next_hand > 1) && tonight?.state !== "playing") return [];
    if (tonight?.state === "waiting" && !tonight.staying.length) return free(number, t("lacksPlayers"));
    return { ...ofAMatch(glance), ...(tonight?.state === "waiting" && { note: t("lacksPlayers") }) };
  });
  // A finished match gives up its table's number to whoever plays there now.
  const movedOn = (card) => own.some((one) => one.number === card.number);
  return [...fixtures.map((card) => (movedOn(card) ? { ...card, number: null } : card)), ...own];
}
