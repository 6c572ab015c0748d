"""All that is known of one hand, from the end of the last one's shuffle to its own."""

from collections import deque
from collections.abc import Iterator
from math import inf

from tranque.scoring.game.tiles import Tile, canonical
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.events import Passed
from tranque.vision.live.hand_file import MOST_OBSERVATIONS
from tranque.vision.live.inference.judge import Judge, Setting
from tranque.vision.live.inference.outcome import HandOutcome
from tranque.vision.live.inference.passes import Chances, paid_passes
from tranque.vision.live.lifecycle import Condition, Lifecycle, Phase
from tranque.vision.live.tiles.chain import as_before, condition
from tranque.vision.live.tiles.follow import FollowedChain
from tranque.vision.live.tiles.lines import Line, last_move_at
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tiles.poses import Posed
from tranque.vision.live.tiles.public import less_faint_doubles
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Sight, Stay, TileTracker
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN


class HandEstimate:
    """`line` and `outcome` stand as they were when the chain was last in one piece.

    `table` is where earlier hands were played in this view.
    """

    def __init__(
        self,
        setting: Setting,
        config: Tracking,
        table: TableEstimate | None = None,
        shuffled_at: float = -inf,
    ) -> None:
        self.config, self.life = config, Lifecycle(config.phases)
        self.tiles = TileTracker(setting.rules.set, config.evidence)
        self.chain = FollowedChain(table, config)
        self.judge = Judge(self.chain, setting, config)
        self.log: deque[Observation] = deque(maxlen=MOST_OBSERVATIONS)
        self.line: Line = ()  # the chain's, or the outcome's
        self.outcome: HandOutcome | None = None
        self.may_be_shown = False
        self._settled: HandOutcome | None = None
        self._soonest_end = shuffled_at + config.phases.shortest_hand
        self._followed_at, self._decide_at, self._withheld_until = -inf, inf, -inf
        self._gist: object = None
        self._decided_for_good = self._public = False
        self._passes_judged = 1
        self._passes_in_doubt: list[int] = []

    @property
    def moved_at(self) -> float:
        return last_move_at(self.line)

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
        if outcome and self.life.closed:
            return self.line
        if outcome and outcome.over > self.config.phases.over_with_a_guess:
            return less_faint_doubles(self.line)
        return self.chain.seen if self._public else ()

    def see(self, seen: Observation) -> None:
        self.log.append(seen)
        self.tiles.update(seen)
        if seen.new_view:
            self.chain.forget_the_table()
        if dealing := self.life.phase is Phase.DEALING:
            self.tiles.keep_only(filter(self._is_of_this_deal, self.tiles.stays.values()))
        posed = self.chain.pose(self.tiles.tracks())
        if not dealing:
            joints = condition(self.line, posed.lying, self._followed_at, self.config.joining)
            if not self.life.check(Condition(len(self.line) - 1, *joints), self.outcome, seen.time):
                return
        if seen.backs is not None:
            self.judge.see_backs(seen)
        lying = [track for track in posed.lying if track.worth > self.config.showing.faintest]
        gist: list[object] = [one.gist for one in lying]
        if dealing:
            gist += [len(posed.upright), *((one.sight, one.stays[-1].at_rest) for one in lying)]
        if gist != self._gist:
            self._gist = gist
            self._follow(posed, seen.time)

    def wait(self, time: float) -> None:
        public_from = max(self.chain.public_from, self._withheld_until)
        due = time >= public_from or bool(self.log and self.log[-1].still)
        self._public = bool(self.chain.seen) and (self._public or due)
        if time >= self._decide_at and not (self.life.closed or self.life.disturbed):
            self._decide(time)

    def decide_for_good(self) -> None:
        """The shuffle itself says that the hand is over, which a reveal would have said sooner."""
        known, again, self._decided_for_good = self.outcome, self._decided_for_good, True
        if self.log and not again and (not known or (known.over > 0.5 and not known.result.sure)):
            self._decide(self.life.changed_at, for_good=True)

    def leave_undecided(self) -> None:
        self.outcome, self._decided_for_good = None, True

    def may_have_been_pushed(self, time: float) -> bool:
        """Whether its chain has only just gone, and was too short for the hand to be over."""
        config, life = self.config.phases, self.life
        short = len(self.line) < config.seldom_over and not life.closed
        return short and time - life.disturbed_at < config.pushed_for

    def unmoved_since(self, earlier: "HandEstimate") -> int:
        """How many of the line's tiles lie where they did before that hand's chain was lost."""
        lost, stays = earlier.life.disturbed_at, earlier.tiles.stays.values()
        then = {(one.spot, one.name) for one in stays if one.first_seen_at < lost}
        now = (one.track.stays[-1] for one in self.line if one.track)
        return sum((stay.spot, stay.name) in then for stay in now)

    def take_over_from(self, earlier: "HandEstimate") -> None:
        self._passes_judged = earlier._passes_judged
        self._passes_in_doubt = earlier._passes_in_doubt
        lost, self._soonest_end = earlier.life.disturbed_at, earlier._soonest_end
        before = [one for one in earlier.log if one.time < lost]
        self.log = deque([*before, *self.log], MOST_OBSERVATIONS)
        self.judge.take_over_from(earlier.judge, lost)
        kept = {spot: one for spot, one in earlier.tiles.stays.items() if one.arrival.time < lost}
        for spot, stay in self.tiles.stays.items():
            stay.arrival = kept.get(spot, stay).arrival
        self.tiles.stays = kept | self.tiles.stays
        if earlier.life.closed and earlier.outcome:
            self.life.closed, self.outcome = True, earlier.outcome
        else:
            self._follow(self.chain.pose(self.tiles.tracks()), self.life.changed_at)
            self.chain.search_all()

    def _is_of_this_deal(self, stay: Stay) -> bool:
        recent = stay.seen_at > self.log[-1].time - self.config.phases.tossed_for
        covered = stay.sight is Sight.COVERED and bool(self.line)
        return recent or covered or stay.sight is Sight.VISIBLE

    def _follow(self, posed: Posed, time: float) -> None:
        life = self.life
        if life.closed and not self._was_asked_about_too_soon(posed):
            return
        life.closed = self._decided_for_good = False
        self._followed_at = self._followed_at if life.disturbed else time
        published = _stays(self.chain.seen)
        self.chain.follow(posed, self.log[-1].size, life.phase is Phase.DEALING)
        now = _stays(self.chain.seen)
        if published and now and published.isdisjoint(now):
            # Another line has taken the opening's place, as a rack may while an arm hides that.
            self._public, self._withheld_until = False, time + self.config.opening.alone_for
        self._decide(time)

    def _was_asked_about_too_soon(self, posed: Posed) -> bool:
        if self.outcome and self.outcome.result.sure:
            return False
        return self.chain.length_with(posed) >= len(self.line) + self.config.phases.plays_on

    def _decide(self, time: float, for_good: bool = False) -> None:
        """The one way to an outcome."""
        before = self.outcome
        if before and before.shown and self._was_pulled_apart(before):
            if before.hidden and not (before.result.sure or for_good):
                self._count_again(before, time)
            return
        self.line, self.outcome = as_before(self.chain.line, self.line), None
        fresh = self._fresh_tiles()
        if self._may_be_over(fresh, time) or before or for_good:
            if not self.life.lost:
                self.chain.search_all()
            self.line = as_before(self.chain.line, self.line)
            found = self.judge.outcome(self.life.lost) if self._is_long_enough else None
            if found and found.over > 0.5:
                self._adopt(found)
            elif before and before.shown and len(self.line) <= len(before.line):
                # Raking the tiles in can spoil what was seen. Only a later move undoes an ending.
                self.outcome = before.in_doubt()
        self.may_be_shown = bool(self.outcome or len(fresh) > 1)
        if not for_good:
            self.life.followed(len(self.line), self.outcome, time)

    def _count_again(self, before: HandOutcome, time: float) -> None:
        """More hands may have been shown since. The chain must come out as it was."""
        self.chain.search_all()
        found = self.judge.outcome(self.life.lost) if self.chain.rivals else None
        if found and found.over > 0.5 and _names(found.line) == _names(before.line):
            self._adopt(found)
            self.life.followed(len(self.line), self.outcome, time)

    def _adopt(self, found: HandOutcome) -> None:
        self.outcome = found = found.after(self._settled, self.config.voting)
        self.line = as_before(found.line, self.line)
        if found.shown and not found.hidden and found.chance > self.config.voting.settled:
            self._settled = found

    def _fresh_tiles(self) -> list[Stay]:
        """Those that have come to lie beside the chain since its last move."""
        laid, arrivals = {one.track for one in self.line}, (one.stay for one in self.line)
        times = (one.arrival.since for one in arrivals if one)
        moved_at = max((time for time in times if time is not None), default=-inf)
        loose = (one.stays[-1] for one in self.chain.posed.lying if one.solid and one not in laid)
        return [stay for stay in loose if stay.arrival.time >= moved_at]

    def _may_be_over(self, fresh: list[Stay], time: float) -> bool:
        """One tile alone is mostly on its way to the chain, and is given time to get there."""
        lying = (one.first_seen_at for one in fresh if one.sight is not Sight.GONE)
        due = min(lying, default=inf) + self.config.phases.tossed_for * (not self.log[-1].still)
        self._decide_at = due if time < due else inf
        if len(fresh) > 1 or time >= due:
            return True
        # For one point nobody shows a tile, so the turns must say that a player is out.
        for_one_point = self.judge.setting.rules.worth == "one"
        return for_one_point and self._is_long_enough and self.judge.is_out(self.line)

    @property
    def _is_long_enough(self) -> bool:
        if len(self.line) < SHORTEST_FINISHED_CHAIN - 1:
            return False
        return self.log[-1].time >= self._soonest_end or self.log[-1].still

    def _was_pulled_apart(self, outcome: HandOutcome) -> bool:
        """Whether the chain has lost a tile since, as when players go back over the hand."""
        stays = (one.track.stays[-1] for one in outcome.line if one.track)
        shorter = len(self.chain.line) < len(outcome.line)
        over = outcome.over > self.config.phases.over_with_a_guess
        return over and shorter and any(stay.sight is Sight.GONE for stay in stays)

    def records(self) -> Chances:
        """The rival records of the hand so far. It needs a `line`."""
        if self.life.closed and self.outcome:
            return self.outcome.histories
        return self.judge.records(self.line)

    def passes(self, time: float) -> Iterator[Passed]:
        """The move after a pass confirms it, so each is judged one move late.

        One that is not sure waits for the hand's end, when the tiles left show who played what.
        """
        rules, until = self.judge.setting.rules, len(self.line) - (not self.life.closed)
        counts = [n for n in range(self._passes_judged, until) if rules.all_pass or n == 1]
        if not (counts and (rules.all_pass or rules.pays_an_opening_pass)):
            return
        self._passes_judged, records = until, self.records()
        for count in counts:
            passes = list(paid_passes(time, records, count, rules, self.config.voting))
            if all(one.sure for one in passes):
                yield from passes
            else:
                self._passes_in_doubt.append(count)

    def passes_in_doubt(self, time: float) -> Iterator[Passed]:
        counts, self._passes_in_doubt = self._passes_in_doubt, []
        rules, voting = self.judge.setting.rules, self.config.voting
        for count in counts if self.line else ():
            yield from paid_passes(time, self.records(), count, rules, voting)


def _names(line: Line) -> list[Tile]:
    return sorted(canonical(one.pips) for one in line)


def _stays(line: Line) -> set[Stay]:
    return {stay for one in line if one.track for stay in one.track.stays}
