"""Why one play is better than another, in a player's words.

A reason is a fact that the player could see, true of the better play and not of the other.
"""

from collections.abc import Iterator
from itertools import chain, islice

from tranque.scoring.coach import wording
from tranque.scoring.coach.advice import Question, Valued
from tranque.scoring.coach.history import ends_now, played
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.seats import Seat, seat_after
from tranque.scoring.game.tiles import full_set, is_double, tile_name
from tranque.scoring.messages import Message

_MOST_REASONS = 2
_HEAVIER_BY = 3  # pips
_MORE_WINS = 0.02


class _After:
    """The position after a play, as its player sees it."""

    def __init__(self, question: Question, choice: Valued) -> None:
        self.tile, self.wins = choice.option.tile, choice.wins
        self.ends = set(choice.option.ends_after(ends_now(question.turns)))
        self.tiles = [tile for tile in question.tiles if tile != self.tile]
        seen = {*played(question.turns), *question.tiles}
        self._unseen = [tile for tile in full_set(question.rules.set) if tile not in seen]
        self.fitting = sum(not self.ends.isdisjoint(tile) for tile in self.tiles)
        self.answers = sum(not self.ends.isdisjoint(tile) for tile in self._unseen)
        self.closed = not (self.fitting or self.answers)
        self.own_ends = {n for n in self.ends if all(n not in tile for tile in self._unseen)}

    def holds(self, number: int) -> int:
        return sum(number in tile for tile in self.tiles)


def reasons(question: Question, better: Valued, worse: Valued, names: Names) -> list[Message]:
    """The weightiest first. Where no fact of the position tells, the playouts' figures do."""
    good, bad = _After(question, better), _After(question, worse)
    if good.closed or bad.closed:
        found = list(_about_closing(good, bad))
    else:
        others = _Others(question, good, bad, names)
        facts = chain(others.passes(), others.opening(), _about_the_hand(good, bad))
        found = list(islice(facts, _MOST_REASONS)) or list(islice(others.lesser(), 1))
    if found:
        return found
    if good.wins - bad.wins >= _MORE_WINS:
        return [wording.WINS_MORE(wins=_percent(good.wins), other=_percent(bad.wins))]
    return [wording.PAYS_MORE]


def _percent(chance: float) -> int:
    return round(100 * chance)


def _about_closing(good: _After, bad: _After) -> Iterator[Message]:
    if not bad.closed and _percent(good.wins) > 50:
        yield wording.CLOSES(wins=_percent(good.wins))
    if not good.closed and _percent(bad.wins) < 50:
        yield wording.STAYS_OPEN(wins=_percent(bad.wins))


class _Others:
    """What the other players' passes and plays say of the ends that the two plays leave."""

    def __init__(self, question: Question, good: _After, bad: _After, names: Names) -> None:
        rules, seat = question.rules, question.seat
        self._turns, self._good, self._bad, self._names = question.turns, good, bad, names
        self._seats = [seat_after(seat, rules.direction, steps) for steps in (1, 3, 2)]
        self._partner = self._seats[-1] if rules.sides == "pairs" else None
        self._left, self._covered = good.ends - bad.ends, bad.ends - good.ends

    def passes(self) -> Iterator[Message]:
        for player in self._seats:
            lacks = self._lacks(player)
            if player == self._partner:
                yield from self._about(wording.PARTNER_PASSED, self._covered & lacks, player)
            elif player == self._seats[0] and self._good.ends <= lacks and self._bad.ends - lacks:
                yield wording.FORCES_A_PASS(name=name_of(player, self._names))
            else:
                yield from self._about(wording.OPPONENT_PASSED, self._left & lacks, player)

    def opening(self) -> Iterator[Message]:
        for first in self._turns[:1]:
            if first.option and first.sure and first.seat in self._seats:
                words = wording.KEEPS_THE_OPENING, wording.COVERS_THE_OPENING
                yield from self._about_a_suit(first.seat, set(first.option.tile), *words)

    def lesser(self) -> Iterator[Message]:
        for player in self._seats:
            plays = (one.option for one in self._turns if one.seat == player and one.sure)
            left_open = {one.free for one in plays if one and not is_double(one.tile)}
            words = wording.FOLLOWS_THE_PARTNER, wording.COVERS_THEIR_SUIT
            yield from self._about_a_suit(player, left_open, *words)
        if self._good.answers < self._bad.answers:
            yield wording.FEWER_ANSWERS(count=self._good.answers, other=self._bad.answers)

    def _about_a_suit(
        self, player: Seat, numbers: set[int], of_the_partner: Message, of_an_opponent: Message
    ) -> list[Message]:
        """Once a player has passed on a number, it is theirs no more."""
        numbers = numbers - self._lacks(player)
        if player == self._partner:
            return self._about(of_the_partner, self._left & numbers, player)
        return self._about(of_an_opponent, self._covered & numbers, player)

    def _about(self, message: Message, numbers: set[int], player: Seat) -> list[Message]:
        name = name_of(player, self._names)
        return [message(suit=wording.SUITS[number], name=name) for number in sorted(numbers)[:1]]

    def _lacks(self, player: Seat) -> set[int]:
        """What they passed on, and have not played since."""
        numbers: set[int] = set()
        for turn in (one for one in self._turns if one.seat == player):
            if turn.option:
                numbers -= set(turn.option.tile)
            elif turn.sure:
                numbers |= set(turn.ends)
        return numbers


def _about_the_hand(good: _After, bad: _After) -> Iterator[Message]:
    for number in sorted(good.own_ends - bad.own_ends):
        if good.holds(number):
            yield wording.KEEPS_AN_END(suit=wording.SUITS[number])
    if is_double(good.tile) and not is_double(bad.tile):
        yield wording.PLAYS_THE_DOUBLE(tile=tile_name(good.tile))
    longest = max(good.ends - bad.ends, key=good.holds, default=None)
    if good.fitting and not bad.fitting:
        yield wording.KEEPS_A_PLAY
    elif longest is not None and good.holds(longest) > max(1, *map(bad.holds, bad.ends)):
        yield wording.LONG_SUIT(suit=wording.SUITS[longest], count=good.holds(longest))
    elif good.fitting > bad.fitting:
        yield wording.MORE_FIT(count=good.fitting, other=bad.fitting)
    spent = [n for n in bad.tile if good.holds(n) and not bad.holds(n) and n not in good.tile]
    if spent and all(good.holds(n) for n in good.tile):
        yield wording.KEEPS_THE_SUIT(suit=wording.SUITS[spent[0]])
    if (more := sum(good.tile) - sum(bad.tile)) >= _HEAVIER_BY:
        yield wording.HEAVIER(pips=more)
