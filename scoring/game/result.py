"""Score a position. Whatever is unknown is tried every way, and asked only if it matters."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tranque.scoring.game import doubts
from tranque.scoring.game.blocked import decide_tranque
from tranque.scoring.game.chain import is_capicua, last_tiles
from tranque.scoring.game.hand import Ending, Hand, hand_sum, pips_left
from tranque.scoring.game.position import Position, impossibilities
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat, Side, seats_of
from tranque.scoring.game.tiles import canonical, full_set, pip_sum, tile_name
from tranque.scoring.messages import Doubt, Message, Refusal, side_name

_MOST_MISSING_NAMED = 3

_ONE_AT_A_TIME = Message(
    "one_at_a_time",
    "In this game each player's tiles are counted by themselves. Give only one player's.",
    "En este juego las fichas de cada quien se cuentan aparte. Indica solo las de un jugador.",
)

Guess = tuple[Hand | None, list[Message]]


@dataclass(frozen=True)
class Result:
    """The likeliest outcome, or None where there is none to give, and the doubts about it.

    Where the lowest total wins there is no `hand`, and `points` are one player's leftovers.
    """

    position: Position
    rules: Rules
    hand: Hand | None
    doubts: tuple[Doubt, ...]

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def parts(self) -> dict[str, int]:
        return hand_sum(self.hand, self.rules) if self.hand else {}

    @property
    def points(self) -> int | None:
        if self.rules.lowest_wins:
            return pips_left(self.position.pooled, self.rules)
        return sum(self.parts.values()) if self.hand else None

    @property
    def verdict(self) -> tuple[Ending, Side | None, int | None] | None:
        return (self.hand.ending, self.hand.winner, self.points) if self.hand else None

    @property
    def at_stake(self) -> object:
        """What two readings must agree on. For one point, how the hand ended is not part of it."""
        verdict = self.verdict
        return verdict[1:] if verdict and self.rules.worth == "one" else verdict

    @property
    def counted_seats(self) -> list[Seat]:
        """Those whose pips the winners are paid for."""
        winner = self.hand and self.rules.worth != "one" and self.hand.winner
        return _counted(winner, self.rules) if winner else []


def score_position(position: Position, rules: Rules) -> Result:
    """Score what was seen. What cannot be true becomes a doubt, as it may be a misreading."""
    if rules.lowest_wins:
        left = Position(pooled=position.leftovers)
        return Result(left, rules, None, tuple(map(Doubt, impossibilities(left, rules))))
    winner = position.winner and rules.checked_side(position.winner)
    if not position.hands.keys() | {position.last} <= {*rules.seats, None}:
        return Result(position, rules, None, tuple(map(Doubt, impossibilities(position, rules))))
    hand, questions = _guess(replace(position, winner=winner), rules)
    by_word = position.winner or position.out or doubts.NEED_WINNER in questions
    uncounted = rules.only_the_winner_matters and by_word
    missing = [] if uncounted else _missing_tiles(position, rules, hand)
    found = impossibilities(position, rules) + missing + questions
    return Result(position, rules, hand, tuple(Doubt(message) for message in found))


def score_typed(position: Position, rules: Rules) -> Result:
    """Score what somebody typed. What cannot be true is refused."""
    if rules.lowest_wins and (position.chain or len(position.hands) > 1):
        raise Refusal(_ONE_AT_A_TIME)
    for impossible in impossibilities(position, rules):
        raise Refusal(impossible)
    result = score_position(position, rules)
    for doubt in result.doubts:
        if doubt.reason == doubts.WINNER_CONTRADICTED.code:
            raise Refusal(doubt.message)
    return result


def _missing_tiles(position: Position, rules: Rules, hand: Hand | None) -> list[Message]:
    """With drawing, only the deal says how many tiles a domino leaves in view."""
    count, expected = len(position.tiles), rules.dealt
    if position.chain and rules.draws and hand and hand.ending == "tranque":
        undrawn = doubts.NOT_ALL_DRAWN(count=count, expected=rules.most_in_play)
        return [undrawn] if count < rules.most_in_play else []
    if not position.chain or count >= expected:
        return []
    unseen = sorted(set(full_set(rules.set)) - set(map(canonical, position.tiles)), reverse=True)
    # Unseen tiles are named only if few, or a player would learn what others hold.
    if len(unseen) > _MOST_MISSING_NAMED or not position.leftovers:
        return [doubts.TILES_MISSING(count=count, expected=expected)]
    names = ", ".join(map(tile_name, unseen))
    return [doubts.NAMED_TILES_MISSING(count=count, expected=expected, tiles=names)]


def _guess(position: Position, rules: Rules) -> Guess:
    unshown = [seat for seat in rules.seats if seat not in position.hands]
    # For one point nobody has to show a tile, but something must say that the hand was played.
    told = position.chain or position.winner or position.out
    if not (position.leftovers or (rules.worth == "one" and told)):
        return None, [doubts.NOTHING_SHOWN]
    if not unshown and not position.out:
        return (None, [doubts.NOT_OVER]) if position.playable else _tranque(position, rules)
    if position.ending == "tranque" and position.winner and not position.out:
        hand = Hand(position.winner, _pips(position, position.winner, rules), "tranque")
        return hand, _unshown_counted(position, position.winner, None, rules)
    return _domino(position, rules, position.out or unshown)


def _counted(winner: Side, rules: Rules) -> list[Seat]:
    return [seat for seat in rules.seats if rules.count == "all" or seat not in seats_of(winner)]


def _pips(position: Position, winner: Side, rules: Rules) -> int:
    counted = _counted(winner, rules)
    if rules.worth == "one" and not (position.pooled or position.hands.keys() >= set(counted)):
        return 0  # the pips of only some hands would be taken for the whole count
    held = (position.hands.get(seat, ()) for seat in counted)
    return sum(map(pip_sum, held)) + pip_sum(position.pooled)


def _unshown_counted(
    position: Position, winner: Side, out: Seat | None, rules: Rules
) -> list[Message]:
    if position.pooled or rules.worth == "one":
        return []
    hidden = [
        seat for seat in _counted(winner, rules) if seat not in position.hands and seat != out
    ]
    return [doubts.NOT_SHOWN(seat=side_name(seat)) for seat in hidden]


def _domino(position: Position, rules: Rules, maybe_out: list[Seat]) -> Guess:
    said, questions = position.winner, []
    if position.last in maybe_out:
        maybe_out = [position.last]
    if said:
        maybe_out = [seat for seat in maybe_out if seat in seats_of(said)]
        if not maybe_out:
            questions.append(doubts.WINNER_CONTRADICTED(side=side_name(said)))
    sides = {said} if said else {rules.side_of(seat) for seat in maybe_out}
    if len(sides) > 1:
        return None, [doubts.NEED_WINNER]
    if not (said or position.out or position.last in maybe_out):
        # The seat without tiles in view may only not have shown them yet.
        questions.append(doubts.NEED_WINNER)
    winner = sides.pop()
    out = maybe_out[0] if maybe_out else None
    hand = Hand(winner, _pips(position, winner, rules), leader=out if len(maybe_out) == 1 else None)
    hand, about_bonus = _with_going_out_bonus(hand, position, rules)
    return hand, questions + _unshown_counted(position, winner, out, rules) + about_bonus


def _with_going_out_bonus(
    hand: Hand, position: Position, rules: Rules
) -> tuple[Hand, list[Message]]:
    said, last_tile = position.capicua, position.last_tile
    if not position.ends_known:
        hand = replace(hand, capicua=bool(said), chuchazo=last_tile == (0, 0))
        unclear = position.chain and said is None and rules.capicua
        return hand, [doubts.NEED_CAPICUA] if unclear else []
    ways = {
        canonical(tile): replace(
            hand, capicua=is_capicua(tile, other_end, rules), chuchazo=tile == (0, 0)
        )
        for tile, other_end in last_tiles(position.chain)
    }
    if last_tile and canonical(last_tile) in ways:
        ways = {last_tile: ways[canonical(last_tile)]}
    if said is not None:
        agreeing = {tile: way for tile, way in ways.items() if way.capicua == said}
        ways = agreeing or {tile: replace(way, capicua=said) for tile, way in ways.items()}
    lesser = min(ways.values(), key=lambda way: (_worth(way, rules), way.capicua))
    if not _differ(ways.values(), rules):
        return lesser, []
    first, second = map(tile_name, ways)
    return lesser, [doubts.NEED_LAST_TILE(first=first, second=second)]


def _tranque(position: Position, rules: Rules) -> Guess:
    pips = {seat: pip_sum(hand) for seat, hand in position.hands.items()}
    said = seats_of(position.opener) if position.opener else ()
    openers = [seat for seat in said if seat in rules.seats] or rules.seats
    blockers = (position.last,) if position.last else rules.seats

    def outcome(winner: Side | None, compared: tuple[int, int] | None) -> Hand:
        if winner is None:
            return Hand(None, 0, "tranque", compared=compared)
        lower, *other = sorted(seats_of(winner), key=pips.__getitem__)
        leader = None if other and pips[other[0]] == pips[lower] else lower
        return Hand(
            winner, _pips(position, winner, rules), "tranque", leader=leader, compared=compared
        )

    ways = {
        (opener, blocker): outcome(*decide_tranque(pips, rules, opener, blocker))
        for opener in openers
        for blocker in blockers
    }
    hands = list(ways.values())
    if position.winner:
        hands = [hand for hand in hands if hand.winner == position.winner]
        if not hands:
            contradicted = doubts.WINNER_CONTRADICTED(side=side_name(position.winner))
            return outcome(position.winner, None), [contradicted]
    winners = [hand.winner for hand in hands]
    likeliest = max(hands, key=lambda hand: winners.count(hand.winner))
    if len({hand.compared for hand in hands}) > 1:
        likeliest = replace(likeliest, compared=None)
    if not _differ(hands, rules):
        return likeliest, []
    questions = []
    if any(_differ((ways[opener, seat] for seat in blockers), rules) for opener in openers):
        questions.append(doubts.NEED_BLOCKER)
    if any(_differ((ways[seat, blocker] for seat in openers), rules) for blocker in blockers):
        questions.append(doubts.NEED_OPENER)
    return likeliest, questions


def _worth(hand: Hand, rules: Rules) -> int:
    return sum(hand_sum(hand, rules).values())


def _differ(hands: Iterable[Hand], rules: Rules) -> bool:
    return len({(hand.winner, _worth(hand, rules)) for hand in hands}) > 1
