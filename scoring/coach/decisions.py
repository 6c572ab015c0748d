"""The decisions in a finished hand, and the verdict on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tranque.scoring.coach.advice import Advice, Question, Valued
from tranque.scoring.coach.history import Option, Turn, played, turns_of
from tranque.scoring.game.rules import FirstOpener, Rules
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.game.tiles import HAND_SIZE, Tile, canonical, full_set, is_double, repeated
from tranque.scoring.match.direction import as_played
from tranque.scoring.review.followed import FollowedHand

Verdict = Literal["mistake", "fine"]

_LEAST_SHARE = 0.12  # of the hand's stake: about 3 points under `parejas`
_LEAST_ERRORS = 3  # standard errors by which a difference must stand out
_MOST_MISTAKES, _MOST_MOMENTS = 2, 3


@dataclass(frozen=True)
class Decision:
    """`move` counts from 1, passes included."""

    move: int
    question: Question
    played: Option


@dataclass(frozen=True)
class Study:
    """A finished hand as the coach reads it. Making one costs nothing.

    `opening` is the rule that chose the first tile: `draw` if any could open, None if unknown.
    """

    hand: FollowedHand
    table_rules: Rules
    premio: int = 0
    opening: FirstOpener | None = None

    @cached_property
    def rules(self) -> Rules:
        return as_played(self.table_rules, self.hand.moves)

    @cached_property
    def owners(self) -> dict[Tile, Seat]:
        return _with_the_hidden_hand(self.hand, self.rules)

    @cached_property
    def _dealt(self) -> Counter[Seat]:
        return Counter(self.owners.values())

    @cached_property
    def _groups(self) -> list[list[Turn]]:
        return turns_of(self.hand.moves, self.rules.direction)

    def turns(self, moves: int | None = None) -> tuple[Turn, ...]:
        """Those of the first so many moves."""
        return tuple(turn for group in self._groups[:moves] for turn in group)

    def turns_before(self, move: int) -> tuple[Turn, ...]:
        return self.turns(move)[:-1]

    @cached_property
    def adds_up(self) -> bool:
        """Whether one deal can have given these tiles."""
        held = [tile for tiles in self.hand.hands.values() for tile in tiles]
        tiles = [*held, *(move.tile for move in self.hand.moves if move.tile)]
        in_the_set = max(map(max, tiles)) <= self.rules.set and not repeated(tiles)
        return in_the_set and max(self._dealt.values()) <= HAND_SIZE[self.rules.set]

    @cached_property
    def choices(self) -> list[Decision]:
        """Every turn at which the record leaves its player more than one play."""
        found = []
        for number, group in enumerate(self._groups if self.adds_up else (), 1):
            if not (group and (option := group[-1].option)):
                continue
            seat, before = group[-1].seat, self.turns_before(number)
            gone = played(before)
            tiles = sorted(one for one, at in self.owners.items() if at == seat and one not in gone)
            question = Question(self.rules, before, seat, tuple(tiles), self.premio)
            legal = question.options
            if len(tiles) > 1 and len(legal) > 1 and option in legal and self._was_free(option):
                found.append(Decision(number, question, option))
        return found

    @property
    def decisions(self) -> list[Decision]:
        """Those of the `choices` where the player, their tiles and their play are beyond doubt."""
        return list(filter(self._is_sure, self.choices))

    def _was_free(self, option: Option) -> bool:
        if option.end is not None:
            return True
        if self.opening:
            return self.opening == "draw"
        # It may have been a match's first hand.
        doubles = sorted(filter(is_double, self.owners))
        due = {"draw": [], "lowest-double": doubles[:1]}.get(self.rules.first_opener, doubles[-1:])
        return option.tile not in due

    def _is_sure(self, decision: Decision) -> bool:
        hand, question, move = self.hand, decision.question, self.hand.moves[decision.move - 1]
        doubtful = {canonical(one.tile) for one in hand.moves if one.tile and not one.sure}
        guessed = hand.unseen
        if self.rules.set == 6 and {self.owners.get(one) for one in guessed} == {question.seat}:
            guessed &= played(self.turns()).keys()  # the rest of the set names a hidden hand
        # Only a later tile tells which end was taken, where the record does not.
        two_ends = sum(one.tile == decision.played.tile for one in question.options) > 1
        end_unknown = two_ends and move.end is None and move is hand.plays[-1]
        return (
            self._dealt[question.seat] == HAND_SIZE[self.rules.set]
            and (doubtful | guessed).isdisjoint(question.tiles)
            and not end_unknown
        )


def _with_the_hidden_hand(hand: FollowedHand, rules: Rules) -> dict[Tile, Seat]:
    short = [seat for seat in SEATS if hand.dealt[seat] < HAND_SIZE[rules.set]]
    if rules.set != 6 or len(short) != 1:
        return hand.owners
    return dict.fromkeys(full_set(6), short[0]) | hand.owners


@dataclass(frozen=True)
class Judged:
    decision: Decision
    advice: Advice

    @property
    def played(self) -> Valued:
        return next(one for one in self.advice.choices if one.option == self.decision.played)

    @property
    def loss(self) -> float:
        return self.advice.choices[0].value - self.played.value

    @property
    def compared(self) -> tuple[Valued, Valued]:
        """The best choice, and the one played or, if that was the best, the next."""
        best, second = self.advice.choices[:2]
        return best, second if self.played is best else self.played

    @property
    def margin(self) -> float:
        better, worse = self.compared
        return better.value - worse.value

    @property
    def verdict(self) -> Verdict | None:
        """A fine move is clearly the best, and is not simply the heaviest tile."""
        least = max(_LEAST_SHARE * self.advice.stake, _LEAST_ERRORS * self.compared[1].errors[0])
        if self.margin <= least:
            return None
        if self.loss:
            return "mistake"
        others = (sum(one.option.tile) for one in self.advice.choices[1:])
        return "fine" if max(others) >= sum(self.decision.played.tile) else None


def moments(judged: Sequence[Judged]) -> list[Judged]:
    """The few that mattered most, in the order of play. A fine move gets a place among them."""
    ranked = sorted((one for one in judged if one.verdict), key=lambda one: -one.margin)
    mistakes = [one for one in ranked if one.verdict == "mistake"]
    fine = [one for one in ranked if one.verdict == "fine"]
    chosen = [*mistakes[:_MOST_MISTAKES], *fine, *mistakes[_MOST_MISTAKES:]][:_MOST_MOMENTS]
    return sorted(chosen, key=lambda one: one.decision.move)
