"""Follow one hand's chain from view to view, and the table under it."""

from math import exp, inf
from operator import attrgetter

from tranque.scoring.game.tiles import Tile, canonical
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.tiles.chain import as_before, branches
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.play import Play
from tranque.vision.live.tiles.poses import Posed, Poses
from tranque.vision.live.tiles.public import as_seen
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Stay, Track


class FollowedChain:
    """`known` is the table of earlier hands in this view, and `table` the one under `line`.

    `seen` is the part of `line` that may be published, at the time `public_from` or later.
    `rivals` start with `line` itself.
    """

    def __init__(self, known: TableEstimate | None, config: Tracking) -> None:
        self._config = config
        self.table: TableEstimate | None = None
        self.posed = Posed([], [])
        self.line: Line = ()
        self.seen: Line = ()
        self.public_from = -inf
        self.rivals: list[Line] = []
        self.branches: list[Tile] = []
        self._play = Play((1, 1), known, config)
        self._poses = Poses(known, config.posing)
        self._played: set[Stay] = set()
        self._searched = True  # all of the chain, and not only its ends

    @property
    def _begun(self) -> bool:
        return len(self.line) >= self._config.phases.surely_a_hand

    def forget_the_table(self) -> None:
        self._play = Play(self._play.size, None, self._config)
        if not self._begun:
            self._poses = Poses(None, self._config.posing)

    def pose(self, tracks: list[Track]) -> Posed:
        return self._poses.of(tracks, self._played if self._begun else set())

    def follow(self, posed: Posed, size: tuple[int, int], dealing: bool) -> None:
        self.posed, self._play = posed, Play(size, self._play.table, self._config)
        if dealing:
            self.rivals = self._play.opened(posed)
        else:
            self.rivals = self._play.continued(posed.lying, self._played, self.line) or self.rivals
        self._searched = dealing
        self._settle()
        self.public_from = self._play.public_from(self.line) if dealing else -inf
        if self.branches:  # or a bend that a search of the ends alone has missed
            self.search_all()

    def search_all(self) -> None:
        """Between moves only the chain's ends are searched. An outcome needs its rivals too."""
        if not self._searched:
            self.rivals = self._play.continued(self.posed.lying, self._played) or self.rivals
            self._searched = True
            self._settle()

    def length_with(self, posed: Posed) -> int:
        """How long the chain would be with these tiles."""
        lines = self._play.continued(posed.lying, self._played)
        return len(lines[0]) if lines else 0

    def lying_above(self, pips: int) -> int:
        """How many tiles on the table clearly have a half with more pips than this."""
        looks = filter(None, (one.stays[-1].latest for one in self.posed.lying if one.solid))
        odds = (max((*one.odds[0][pips + 1 :], *one.odds[1][pips + 1 :], -inf)) for one in looks)
        return sum(exp(one) > self._config.voting.sure_of_a_move for one in odds)

    def _settle(self) -> None:
        """Takes the likeliest rival for the chain, and measures the table under it."""
        config = self._config
        published = {one.track.stays[-1]: canonical(one.pips) for one in self.seen if one.track}
        self.line = as_before(self.rivals[0], self.line) if self.rivals else ()
        self.seen = as_seen(self.line, published, config.publishing)
        self.branches = branches(self.line, self.posed.lying, config.joining)
        tracks = [one.track for one in self.line if one.track]
        played, self._played = self._played, {stay for one in tracks for stay in one.stays}
        if played == self._played:
            return
        stays, self.table = [one.stay for one in self.line if one.stay], None
        if stays:
            opening = min(stays, key=lambda one: one.arrival.time)
            now = sorted((track.stays[-1] for track in tracks), key=attrgetter("spot"))
            self.table = TableEstimate(now, opening, self._play.size, config.locating)
        timed = (one.arrival.time for one in stays if one.arrival.since is not None)
        if self._begun:
            opened_at = min(timed, default=-inf) - config.posing.before
            self._poses = Poses(self.table, config.posing, opened_at)
        else:
            self._poses = Poses(self._play.table, config.posing)
