"""All that is known of one hand, from the end of the last one's shuffle to its own."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import exp, inf
from operator import attrgetter

from tranque.scoring.messages import Point
from tranque.scoring.names import Names
from tranque.scoring.review import prescribes_the_lie
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Direction, Seat
from tranque.scoring.tiles import HAND_SIZE, Tile
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.events import Passed
from tranque.vision.live.hand_file import MOST_OBSERVATIONS
from tranque.vision.live.inference.endings import Followed, weigh
from tranque.vision.live.inference.histories import History, clues_of, histories
from tranque.vision.live.inference.outcome import Outcome, decide
from tranque.vision.live.inference.passes import Chances, paid_passes
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.record import with_the_lie
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.inference.unseen import with_unseen_ends
from tranque.vision.live.lifecycle import Condition, Lifecycle, Phase
from tranque.vision.live.tiles.chain import as_before, branches, condition
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tiles.play import Play, as_seen
from tranque.vision.live.tiles.poses import Posed, Poses
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Sight, Stay, TileTracker
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN


@dataclass(frozen=True)
class Setting:
    """How this table plays, and who sits where. `south` is as in `Seats`.

    `table` is where earlier hands were played in this view.
    """

    rules: Rules
    bottom: Seat = "south"
    south: Point | None = None
    names: Names = field(default_factory=dict)
    table: TableEstimate | None = None


class HandEstimate:
    """`line` and `outcome` stand as they were when the chain was last in one piece."""

    def __init__(self, setting: Setting, config: Tracking, shuffled_at: float = -inf) -> None:
        self.setting, self.config, self.life = setting, config, Lifecycle(config.phases)
        self.tiles = TileTracker(setting.rules.set, config.evidence)
        self.log: deque[Observation] = deque(maxlen=MOST_OBSERVATIONS)
        self.table: TableEstimate | None = None  # under `line`
        self.line: Line = ()
        self.outcome: Outcome | None = None
        self.branches: list[Tile] = []
        self.may_be_shown = False
        self._soonest_end = shuffled_at + config.phases.shortest_hand
        self._posed, self._poses = Posed([], []), Poses(setting.table, config.posing)
        self._lines: list[Line] = []
        self._seen_line: Line = ()
        self._played: set[Stay] = set()
        self._searched = True  # all of the chain, and not only its ends
        self._followed_at, self._judge_at = -inf, inf
        self._gist: object = None
        self._judged_for_good = False
        self._passes_judged = 1
        self._passes_in_doubt: list[int] = []
        self._histories = lru_cache(2 * config.search.most_lines + 4)(histories)
        self._table_of, self._seats_of = lru_cache(1)(TableEstimate), lru_cache(1)(Seats)

    @property
    def moved_at(self) -> float:
        return max((one.stay.arrival.time for one in self.line if one.stay), default=-inf)

    @property
    def watched(self) -> bool:
        """False if it was over when the camera first saw it."""
        return len(self._move_times) >= self.config.phases.watched_moves

    @property
    def was_played(self) -> bool:
        """Whether its tiles came over a while, and not all in a shuffle."""
        times = self._move_times
        return self.watched and max(times) - min(times) >= self.config.phases.shortest_play

    @property
    def _move_times(self) -> set[float]:
        arrivals = (one.stay.arrival for one in self.line if one.stay)
        return {one.time for one in arrivals if one.since is not None}

    @property
    def public_line(self) -> Line:
        """The tiles that anybody may know of. Until the hand is surely over, none is a guess."""
        outcome = self.outcome
        if outcome and (self.life.closed or outcome.over > self.config.phases.over_with_a_guess):
            return self.line
        return self._seen_line

    def lying_above(self, pips: int) -> int:
        """How many tiles on the table clearly have a half with more pips than this."""
        looks = (one.stays[-1].latest for one in self._posed.lying if one.solid)
        likeliest = (
            [max(half[pips + 1 :], default=-inf) for half in one.odds] for one in looks if one
        )
        return sum(exp(max(odds)) > self.config.voting.sure_of_a_move for odds in likeliest)

    def see(self, seen: Observation) -> None:
        self.log.append(seen)
        self.tiles.update(seen)
        life, dealing = self.life, self.life.phase is Phase.DEALING
        if dealing:
            self.tiles.keep_only(filter(self._is_of_this_deal, self.tiles.stays.values()))
        posed = self._poses.of(self.tiles.tracks(), set() if dealing else self._played)
        if not dealing:
            joints = condition(self.line, posed.lying, self._followed_at, self.config.joining)
            if not life.check(Condition(len(self.line) - 1, *joints), self.outcome, seen.time):
                return
        faintest = self.config.showing.faintest
        lying = [track for track in posed.lying if track.worth > faintest]
        gist = (
            [(one.gist, dealing and (one.sight, one.stays[-1].at_rest)) for one in lying],
            dealing and len(posed.upright),
        )
        if gist != self._gist:
            self._gist = gist
            self._follow(posed, seen.time)

    def _is_of_this_deal(self, stay: Stay) -> bool:
        recent = stay.seen_at > self.log[-1].time - self.config.phases.tossed_for
        covered = stay.sight is Sight.COVERED and bool(self.line)
        return recent or covered or stay.sight is Sight.VISIBLE

    def _follow(self, posed: Posed, time: float) -> None:
        life, play = self.life, Play(self.log[-1].size, self.setting.table, self.config)
        if life.closed and not self._goes_on(play, posed):
            return
        if life.phase is Phase.DEALING:
            self._lines = play.opened(posed)
        else:
            lines = play.continued(posed.lying, self._played, self._lines[0])
            self._lines, self._searched = lines or self._lines, False
        self._posed, life.closed, self._judged_for_good = posed, False, False
        self._followed_at = self._followed_at if life.disturbed else time
        self._settle_on(self._lines[0] if self._lines else ())
        self.branches = branches(self.line, posed.lying, self.config.joining)
        if self.branches:  # or a bend that a search of the ends alone has missed
            self._search_again()
            self.branches = branches(self.line, posed.lying, self.config.joining)
        self._judge(time)

    def wait(self, time: float) -> None:
        if time >= self._judge_at and not (self.life.closed or self.life.disturbed):
            self._judge(time)

    def _goes_on(self, play: Play, posed: Posed) -> bool:
        """Whether play shows that a hand was asked about too soon."""
        if self.outcome and self.outcome.result.sure:
            return False
        lines = play.continued(posed.lying, self._played)
        return bool(lines) and len(lines[0]) >= len(self.line) + self.config.phases.plays_on

    def _settle_on(self, line: Line) -> None:
        """Takes this line for the chain, and measures the table under it."""
        self.line, config = as_before(line, self.line), self.config
        published = {one.track.stays[-1] for one in self._seen_line if one.track}
        self._seen_line = as_seen(self.line, published, config.opening)
        tracks = [one.track for one in line if one.track]
        self._played = {stay for track in tracks for stay in track.stays}
        table, opened_at = None, -inf
        if stays := [one.stay for one in line if one.stay]:
            opening = min(stays, key=lambda one: one.arrival.time)
            chain = tuple(sorted((track.stays[-1] for track in tracks), key=attrgetter("spot")))
            table = self._table_of(chain, opening, self.log[-1].size, config.locating)
            timed = (one.arrival for one in stays if one.arrival.since is not None)
            opened_at = min((one.time - config.posing.before for one in timed), default=-inf)
        if table is not self.table:
            self.table, begun = table, len(line) >= config.phases.surely_a_hand
            known = (table, config.posing, opened_at) if begun else None
            self._poses = Poses(*known or (self.setting.table, config.posing))

    def take_over_from(self, earlier: "HandEstimate") -> None:
        self._passes_judged, self._passes_in_doubt = (
            earlier._passes_judged,
            earlier._passes_in_doubt,
        )
        lost, self._soonest_end = earlier.life.disturbed_at, earlier._soonest_end
        before = [one for one in earlier.log if one.time < lost]
        self.log = deque([*before, *self.log], MOST_OBSERVATIONS)
        kept = {spot: one for spot, one in earlier.tiles.stays.items() if one.arrival.time < lost}
        for spot, stay in self.tiles.stays.items():
            stay.arrival = kept.get(spot, stay).arrival
        self.tiles.stays = kept | self.tiles.stays
        if earlier.life.closed and earlier.outcome:
            self.life.closed, self.outcome = True, earlier.outcome
        else:
            self._follow(self._poses.of(self.tiles.tracks(), self._played), self.life.changed_at)

    def judge_for_good(self) -> None:
        """The shuffle itself says that the hand is over, which a reveal would have said sooner."""
        known, self._judged_for_good, again = self.outcome, True, self._judged_for_good
        if not again and (not known or (known.over > 0.5 and not known.result.sure)):
            self._judge(self.life.changed_at, for_good=True)

    def _judge(self, time: float, for_good: bool = False) -> None:
        """The one way to an outcome."""
        # Raking the tiles in can spoil what was seen. Only a later move undoes an ending.
        before, self.outcome = self.outcome, None
        if before and before.shown and before.result.sure and self._lacks_a_tile_of(before):
            self.outcome, self.line = before, as_before(before.line, self.line)
            return
        if before and before.shown and len(self.line) <= len(before.line):
            self.outcome = before.in_doubt()
        laid, moved_at = {one.track for one in self.line}, self.moved_at
        loose = (one.stays[-1] for one in self._posed.lying if one.solid and one not in laid)
        fresh = [stay for stay in loose if stay.arrival.time >= moved_at]
        # One tile alone is mostly on its way to the chain.
        lying = (one.first_seen_at for one in fresh if one.sight is not Sight.GONE)
        due = min(lying, default=inf) + self.config.phases.tossed_for * (not self.log[-1].still)
        self._judge_at = due if time < due else inf
        signs = for_good or before or len(fresh) > 1 or time >= due
        if self._is_long_enough and (signs or self._is_out_by_the_turns):
            self._search_again()
            outcome = self._weighed()
            if outcome and outcome.over > 0.5:
                self.outcome, self.line = outcome, as_before(outcome.line, self.line)
        self.may_be_shown = bool(self.outcome or len(fresh) > 1)
        if not for_good:
            self.life.followed(len(self.line), self.outcome, time)

    def _lacks_a_tile_of(self, outcome: Outcome) -> bool:
        """Whether a tile that was joined has been taken from its place since."""
        joined = (one for one in outcome.line if one.joint > self.config.joining.holds)
        return any(one.track.stays[-1].sight is Sight.GONE for one in joined if one.track)

    def _search_again(self) -> None:
        """Between moves only the chain's ends are searched. An outcome needs its rivals too."""
        if not self._searched:
            play = Play(self.log[-1].size, self.setting.table, self.config)
            self._lines = play.continued(self._posed.lying, self._played) or self._lines
            self._searched = True
            self._settle_on(self._lines[0])

    @property
    def _is_long_enough(self) -> bool:
        if len(self.line) < SHORTEST_FINISHED_CHAIN - 1:
            return False
        return self.log[-1].time >= self._soonest_end or self.log[-1].still

    @property
    def _is_out_by_the_turns(self) -> bool:
        """For one point nobody shows a tile, so the turns must say that a player is out."""
        if self.setting.rules.worth != "one":
            return False
        return bool(max(self._whole_histories(), key=attrgetter("weight")).state.out)

    def _weighed(self) -> Outcome | None:
        rules, config, tracks = self.setting.rules, self.config, self._posed.lying
        seats = self.seats()
        racks = self._racks(seats)
        lines = [*self._lines, *with_unseen_ends(self._lines[0], tracks, racks, rules, config)]
        followed = [self._followed(line, seats, racks) for line in lines]
        abandoned = config.playing.abandoned * self.life.lost
        endings = weigh(followed, tracks, seats, racks, rules, config, abandoned)
        outcome = decide(*endings, racks, rules, self.setting.names, config)
        if outcome and prescribes_the_lie(rules):
            moves = with_the_lie(outcome.moves, outcome.line, seats, config.voting)
            return replace(outcome, moves=moves)
        return outcome

    def passes(self, time: float) -> Iterator[Passed]:
        """The move after a pass confirms it, so each is judged one move late.

        One that is not sure waits for the hand's end, when the tiles left show who played what.
        """
        rules, until = self.setting.rules, len(self.line) - (not self.life.closed)
        counts = [n for n in range(self._passes_judged, until) if rules.all_pass or n == 1]
        if not (counts and (rules.all_pass or rules.pays_an_opening_pass)):
            return
        self._passes_judged, chances = until, self.chances()
        for count in counts:
            passes = list(paid_passes(time, chances, count, rules, self.config.voting))
            if all(one.sure for one in passes):
                yield from passes
            else:
                self._passes_in_doubt.append(count)

    def passes_in_doubt(self, time: float) -> Iterator[Passed]:
        counts, self._passes_in_doubt = self._passes_in_doubt, []
        rules, voting = self.setting.rules, self.config.voting
        for count in counts if self.line else ():
            yield from paid_passes(time, self.chances(), count, rules, voting)

    def chances(self) -> Chances:
        """The rival records of the hand so far. It needs a `line`."""
        if self.life.closed and self.outcome:
            return self.outcome.histories
        whole = self._whole_histories()
        best = max(one.weight for one in whole)
        return [(exp(one.weight - best), one.moves) for one in whole]

    def direction(self) -> Direction | None:
        """The way that the turn goes round, if that is sure. It needs a `line`."""
        whole = self._whole_histories()
        best = max(whole, key=attrgetter("weight"))
        weights = [(exp(one.weight - best.weight), one.state.direction) for one in whole]
        agreed = sum(weight for weight, way in weights if way == best.state.direction)
        sure = agreed > self.config.voting.sure * sum(weight for weight, _ in weights)
        return best.state.direction if sure else None

    def _whole_histories(self) -> list[History]:
        seats = self.seats()
        found = self._followed(self.line, seats, self._racks(seats)).histories
        longest = max(one.stop - one.start for one in found)
        return [one for one in found if one.stop - one.start == longest]

    def seats(self) -> Seats:
        south, bottom = self.setting.south, self.setting.bottom
        return self._seats_of(self.table, south and tuple(south), bottom, self.config.seating)

    def _racks(self, seats: Seats) -> Racks:
        return Racks(self._posed, seats, HAND_SIZE[self.setting.rules.set], self.config.racking)

    def _followed(self, line: Line, seats: Seats, racks: Racks) -> Followed:
        clues = clues_of(line, seats, racks)
        return Followed(line, clues, self._histories(clues, self.setting.rules, self.config))
