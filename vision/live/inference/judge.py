"""Weigh a followed chain: who played what, and how the hand may have ended."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import exp
from operator import attrgetter

from tranque.scoring.game.names import Names
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS, Direction, Seat
from tranque.scoring.messages import Point
from tranque.scoring.review.checks import prescribes_the_lie
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.inference.chairs import Seated, seated
from tranque.vision.live.inference.draws import with_draws
from tranque.vision.live.inference.endings import Followed, weigh
from tranque.vision.live.inference.histories import Clue, History, clues_of, histories
from tranque.vision.live.inference.outcome import HandOutcome, decide
from tranque.vision.live.inference.passes import Chances
from tranque.vision.live.inference.pool import Pool, pool_of
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.record import with_the_lie
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.inference.unseen import with_unseen_ends
from tranque.vision.live.tiles.follow import FollowedChain
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.observations import Observation


@dataclass(frozen=True)
class Setting:
    """How this table plays, and who sits where. `south` is as in `Seats`.

    `chairs` were taken in the last hand.
    """

    rules: Rules
    bottom: Seat = "south"
    south: Point | None = None
    names: Names = field(default_factory=dict)
    chairs: tuple[Seat, ...] = ()


class Judge:
    """Every method needs the `chain` to have a tile. `setting` may be replaced at any time."""

    def __init__(self, chain: FollowedChain, setting: Setting, config: Tracking) -> None:
        self._chain, self.setting, self._config = chain, setting, config
        lines = config.search.most_lines + config.search.most_unseen_ends
        self._histories, self._seats = lru_cache(2 * lines)(histories), lru_cache(2)(Seats)
        self._with_draws = lru_cache(2 * lines)(self._drawn)
        self._backs: list[Observation] = []

    def see_backs(self, seen: Observation) -> None:
        self._backs.append(seen)
        del self._backs[: -self._config.pooling.most_views]

    def take_over_from(self, earlier: "Judge", lost_at: float) -> None:
        self._backs[:0] = [one for one in earlier._backs if one.time < lost_at]

    def seated(self) -> Seated:
        players, before = len(self.setting.rules.seats), self.setting.chairs
        return seated(self._chain.line, self._at(SEATS), players, before)

    def seats(self) -> Seats:
        return self._at(self.seated().chairs)

    def _at(self, chairs: tuple[Seat, ...]) -> Seats:
        south, bottom, table = self.setting.south, self.setting.bottom, self._chain.table
        return self._seats(table, south and tuple(south), bottom, self._config.seating, chairs)

    def outcome(self, abandoned: bool) -> HandOutcome | None:
        """A hand whose chain has gone is over, or else it was `abandoned`."""
        rules, config, tracks = self.setting.rules, self._config, self._chain.posed.lying
        rivals, seats, racks = self._chain.rivals, self.seats(), self._racks()
        lines = [*rivals, *with_unseen_ends(rivals[0], tracks, racks, rules, config)]
        pool = self._pool()
        followed = [self._followed(line, racks, pool) for line in lines]
        to_go_on = config.playing.abandoned * abandoned
        endings = weigh(followed, tracks, seats, racks, pool, rules, config, to_go_on)
        outcome = decide(*endings, racks, self.seated(), rules, self.setting.names, config)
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
        found = self._followed(line, self._racks(), self._pool()).histories
        longest = max(one.stop - one.start for one in found)
        whole = [one for one in found if one.stop - one.start == longest]
        whole.sort(key=attrgetter("weight"), reverse=True)
        weights = [exp(one.weight - whole[0].weight) for one in whole]
        return [(weight / sum(weights), one) for weight, one in zip(weights, whole, strict=True)]

    def _racks(self) -> Racks:
        rules = self.setting.rules
        hand_size = rules.most_in_play / len(rules.seats)
        return Racks(self._chain.posed, self.seats(), hand_size, self._config.racking)

    def _pool(self) -> Pool:
        rules = self.setting.rules
        if not rules.draws:
            return Pool(0)
        size = rules.most_in_play - rules.dealt
        return pool_of(self._backs, self._chain, self.seats(), size, self._config.pooling)

    def _followed(self, line: Line, racks: Racks, pool: Pool) -> Followed:
        clues, rules = clues_of(line, self.seats(), racks), self.setting.rules
        if pool.size:
            return Followed(line, clues, self._with_draws(clues, pool, rules))
        return Followed(line, clues, self._histories(clues, rules, self._config))

    def _drawn(self, clues: tuple[Clue, ...], pool: Pool, rules: Rules) -> list[History]:
        return with_draws(self._histories(clues, rules, self._config), pool, rules, self._config)
