"""Winners go on and losers are out. The bracket follows from the first round and the results."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tranque.scoring.competition.draw import TOO_FEW, Draw, in_twos, shuffled
from tranque.scoring.competition.standings import Meeting, Sides, Team
from tranque.scoring.messages import Conflict, Message, Refusal

NOBODY: Team = ()

_DECIDED = Message(
    "all_played", "The knockout has no match left.", "A la eliminatoria no le quedan partidas."
)
_NOT_FULL = Message(
    "bad_bracket",
    "The knockout's first round has {count} matches and byes, and needs 1, 2, 4, 8 or so on."
    " A result or a bye is missing.",
    "La primera ronda de la eliminatoria tiene {count} partidas y descansos, y necesita 1, 2, 4,"
    " 8, etcétera. Falta un resultado o un descanso.",
)
_OFF_THE_BRACKET = Message(
    "bad_bracket",
    "The knockout has a result for rivals that its bracket did not bring together.",
    "La eliminatoria tiene un resultado entre rivales que no se cruzan en el cuadro.",
)


def first_round(active: Collection[int], seed: int) -> Draw:
    """By lot, with the byes that leave a power of two for the second round."""
    if len(active) < 2:
        raise Conflict(TOO_FEW)
    order = shuffled(active, seed)
    byes = 2 ** (len(order) - 1).bit_length() - len(order)
    return Draw.of(in_twos([(one,) for one in order[byes:]]), sorted(order[:byes]))


def seeded_round(seeds: Sequence[int], individual: bool) -> Draw:
    """The best meets the last. Players who entered alone are first partnered in the same way."""
    teams: list[Team] = list(_folded(seeds)) if individual else [(one,) for one in seeds]
    return Draw.of([(teams[n], teams[-1 - n]) for n in _seeding(len(teams) // 2)])


def shape(seeds: Sequence[int], individual: bool) -> object:
    """The bracket that these seeds give. Two are equal if the same teams would meet."""
    line: list[object] = [
        frozenset(team) for sides in seeded_round(seeds, individual).sides for team in sides
    ]
    while len(line) > 1:
        line = list(map(frozenset, in_twos(line)))
    return line[0]


def _folded(seeds: Sequence[int]) -> list[tuple[int, int]]:
    return [(seeds[n], seeds[-1 - n]) for n in range(len(seeds) // 2)]


def _seeding(places: int) -> list[int]:
    """Seeds from the top of a bracket down, so that the best two can meet only in the final."""
    if places == 1:
        return [0]
    return [one for seed in _seeding(places // 2) for one in (seed, places - 1 - seed)]


@dataclass(frozen=True)
class Node:
    """A match of the bracket. A team is None until it is known, and NOBODY if none will come."""

    due: tuple[Team | None, Team | None]  # by the results before it
    meeting: Meeting | None
    winner: Team | None

    @property
    def sides(self) -> tuple[Team | None, Team | None]:
        return self.meeting.sides if self.meeting else self.due

    @property
    def loser(self) -> Team | None:
        if self.winner is None:
            return None
        beaten = [team for team in self.sides if team != self.winner]
        return beaten[0] if self.meeting and self.winner else NOBODY

    @property
    def misplaced(self) -> bool:
        """Whether a corrected result now sends other teams here than those who play it."""
        if not self.meeting or None in self.due:
            return False
        return {frozenset(team or ()) for team in self.due} != set(
            map(frozenset, self.meeting.sides)
        )


class Bracket:
    """`levels` go from the first round to the final. A match that was played stays as it was.

    `third` is the match for third place, if one is asked for or has been played.
    """

    def __init__(
        self,
        rounds: Sequence[Sequence[Meeting]],
        seeds: Sequence[int],
        active: Collection[int],
        third_place: bool = False,
    ) -> None:
        self._active = active
        slots = _slots([one.sides for one in rounds[0]], seeds)
        meetings = [one for round_ in rounds for one in round_]
        self._played = _placed((one for one in meetings if not one.for_third), slots)
        self._furthest = {
            one: level
            for (level, _), meeting in sorted(self._played.items())
            for team in meeting.sides
            for one in team
        }
        self.levels: list[list[Node]] = []
        line: list[Team | None] = list(slots)
        while len(line) > 1:
            level = len(self.levels)
            self.levels.append([self._node(level, n, due) for n, due in enumerate(in_twos(line))])
            line = [node.winner for node in self.levels[-1]]
        self.champion = line[0]
        self.third = self._third([one for one in meetings if one.for_third], third_place)

    @property
    def rounds(self) -> list[list[Node]]:
        """The levels, with the match for third place after the final."""
        return [*self.levels[:-1], [*self.levels[-1], *filter(None, [self.third])]]

    @property
    def is_decided(self) -> bool:
        return all(node.winner is not None for node in self.rounds[-1])

    def next_round(self) -> Draw:
        if not (tables := self.next_matches()):
            raise Conflict(_DECIDED)
        playing = {one for sides in tables for team in sides for one in team}
        for_third = bool(self.third and not self.third.meeting and tables[-1] == self.third.due)
        return Draw.of(tables, sorted(self._still_in() - playing), for_third)

    def next_matches(self) -> list[Sides]:
        for nodes in self.rounds:
            unplayed = [node.due for node in nodes if not node.meeting and node.winner is None]
            if ready := [(first, second) for first, second in unplayed if first and second]:
                return ready
        return []

    def find(self, meeting: Meeting) -> tuple[int, Node] | None:
        """The node of that match, after the number of teams that its level has places for."""
        levels = [list(filter(None, [self.third]))] if meeting.for_third else self.levels
        found = ((2 * len(nodes), one) for nodes in levels for one in nodes)
        return next((two for two in found if two[1].sides == meeting.sides), None)

    def reach(self) -> Counter[int]:
        """A figure for each entrant, which is higher the further it got."""
        reach: Counter[int] = Counter()
        lines = [[team for node in nodes for team in node.sides] for nodes in self.levels]
        for level, teams in enumerate([*lines, [self.champion]]):
            for one in (one for team in teams for one in team or ()):
                reach[one] = 2 * level + 1
        reach.update(self._still_in())
        for one in (self.third and self.third.winner) or ():
            reach[one] = max(reach[one], 2 * len(self.levels) - 2)  # just short of the final
        return reach

    def furthest_teams(self) -> list[Team]:
        reach = self.reach()
        best = max(reach.values())
        teams = (team for nodes in self.levels for node in nodes for team in node.sides)
        return list(dict.fromkeys(team for team in teams if team and reach[team[0]] == best))

    def _still_in(self) -> set[int]:
        undecided = (node for nodes in self.levels for node in nodes if node.winner is None)
        teams = (team for node in undecided for team in node.sides)
        return {one for team in teams if team and self._is_here(team) for one in team}

    def _is_here(self, team: Team) -> bool:
        return all(one in self._active for one in team)

    def _third(self, played: Sequence[Meeting], wanted: bool) -> Node | None:
        if played[1:] or (played and len(self.levels) < 2):
            raise Refusal(_OFF_THE_BRACKET)
        if len(self.levels) < 2:
            return None
        first, second = (node.loser for node in self.levels[-2])
        if played:
            return _played_node((first, second), played[0])
        if not wanted or NOBODY in (first, second):
            return None
        if not (first and second):
            return Node((first, second), None, None)
        here = list(filter(self._is_here, (first, second)))
        return Node((first, second), None, None if here[1:] else next(iter(here), NOBODY))

    def _node(self, level: int, place: int, due: tuple[Team | None, Team | None]) -> Node:
        if meeting := self._played.get((level, place)):
            return _played_node(due, meeting)
        if None in due:
            return Node(due, None, None)
        teams = [team for team in due if team]
        went_on = [team for team in teams if self._furthest.get(team[0], 0) > level]
        here = went_on or list(filter(self._is_here, teams))
        if len(here) < 2:
            return Node(due, None, here[0] if here else NOBODY)
        # Two that withdrew and came back may still meet, unless the bracket has gone on above them.
        above = (up > level and place >> (up - level) == n for up, n in self._played)
        return Node(due, None, NOBODY if any(above) else None)


def _played_node(due: tuple[Team | None, Team | None], meeting: Meeting) -> Node:
    if not meeting.outcome:
        return Node(due, meeting, None)
    winner = meeting.outcome.winner
    return Node(due, meeting, NOBODY if winner is None else meeting.sides[winner])


def _slots(opening: Sequence[Sides], seeds: Sequence[int]) -> list[Team]:
    """Byes are spread over the bracket, and then the matches, by their best seed."""
    if len(opening).bit_count() != 1:
        raise Refusal(_NOT_FULL(count=len(opening)))
    rank = {one: place for place, one in enumerate(seeds)}

    def order(sides: Sides) -> tuple[bool, int]:
        return bool(sides[1]), min(rank.get(one, len(rank)) for team in sides for one in team)

    ranked = sorted(opening, key=order)
    return [team for seed in _seeding(len(ranked)) for team in ranked[seed]]


def _placed(meetings: Iterable[Meeting], slots: Sequence[Team]) -> dict[tuple[int, int], Meeting]:
    """By level and place: where the paths of a meeting's two teams join."""
    slot_of = {frozenset(team): slot for slot, team in enumerate(slots)}
    placed = {}
    for meeting in (one for one in meetings if one.second is not None):
        first, second = (slot_of.get(frozenset(team)) for team in meeting.sides)
        if first is None or second is None:
            raise Refusal(_OFF_THE_BRACKET)
        level = (first ^ second).bit_length() - 1
        if (node := (level, first >> (level + 1))) in placed:
            raise Refusal(_OFF_THE_BRACKET)
        placed[node] = meeting
    return placed
