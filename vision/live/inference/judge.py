"""Weigh a followed chain: who played what, and how the hand may have ended."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import exp
from operator import attrgetter

from tranque.scoring.game.names import Names
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction, Seat
from tranque.scoring.game.tiles import HAND_SIZE
from tranque.scoring.messages import Point
from tranque.scoring.review.checks import prescribes_the_lie
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.inference.endings import Followed, weigh
from tranque.vision.live.inference.histories import History, clues_of, histories
from tranque.vision.live.inference.outcome import HandOutcome, decide
from tranque.vision.live.inference.passes import Chances
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.record import with_the_lie
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.inference.unseen import with_unseen_ends
from tranque.vision.live.tiles.follow import FollowedChain
from tranque.vision.live.tiles.lines import Line


@dataclass(frozen=True)
class Setting:
    """How this table plays, and who sits where. `south` is as in `Seats`."""

    rules: Rules
    bottom: Seat = "south"
    south: Point | None = None
    names: Names = field(default_factory=dict)


class Judge:
    """Every method needs the `chain` to have a tile. `setting` may be replaced at any time."""

    def __init__(self, chain: FollowedChain, setting: Setting, config: Tracking) -> None:
        self._chain, self.setting, self._config = chain, setting, config
        lines = config.search.most_lines + config.search.most_unseen_ends
        self._histories, self._seats = lru_cache(2 * lines)(histories), lru_cache(1)(Seats)

    def seats(self) -> Seats:
        south, bottom = self.setting.south, self.setting.bottom
        return self._seats(self._chain.table, south and tuple(south), bottom, self._config.seating)

    def outcome(self, abandoned: bool) -> HandOutcome | None:
        """A hand whose chain has gone is over, or else it was `abandoned`."""
        rules, config, tracks = self.setting.rules, self._config, self._chain.posed.lying
        rivals, seats, racks = self._chain.rivals, self.seats(), self._racks()
        lines = [*rivals, *with_unseen_ends(rivals[0], tracks, racks, rules, config)]
        followed = [self._followed(line, racks) for line in lines]
        to_go_on = config.playing.abandoned * abandoned
        endings = weigh(followed, tracks, seats, racks, rules, config, to_go_on)
        outcome = decide(*endings, racks, rules, self.setting.names, config)
        if outcome and prescribes_the_lie(rules):
            moves = with_the_lie(outcome.moves, outcome.line, seats, config.voting)
            return replace(outcome, moves=moves)
        return outcome

    def records(self, line: Line) -> Chances:
        """The rival records of a hand so far."""
        return [(share, one.moves) for share, one in self._whole(line)]

    def is_out(self, line: Line) -> bool:
        """Whether, by the turns, a player has no tile left."""
        return bool(self._whole(line)[0][1].state.out)

    def direction(self, line: Line) -> Direction | None:
        """The way that the turn goes round, if that is sure."""
        whole = self._whole(line)
        likeliest = whole[0][1].state.direction
        agreed = sum(share for share, one in whole if one.state.direction == likeliest)
        return likeliest if agreed > self._config.voting.sure else None

    def _whole(self, line: Line) -> list[tuple[float, History]]:
        """The histories that lay most of the line, with their shares, the likeliest first."""
        found = self._followed(line, self._racks()).histories
        longest = max(one.stop - one.start for one in found)
        whole = [one for one in found if one.stop - one.start == longest]
        whole.sort(key=attrgetter("weight"), reverse=True)
        weights = [exp(one.weight - whole[0].weight) for one in whole]
        return [(weight / sum(weights), one) for weight, one in zip(weights, whole, strict=True)]

    def _racks(self) -> Racks:
        hand_size = HAND_SIZE[self.setting.rules.set]
        return Racks(self._chain.posed, self.seats(), hand_size, self._config.racking)

    def _followed(self, line: Line, racks: Racks) -> Followed:
        clues = clues_of(line, self.seats(), racks)
        return Followed(line, clues, self._histories(clues, self.setting.rules, self._config))
