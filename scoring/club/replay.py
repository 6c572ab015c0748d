"""Work a night out from its steps, and from the matches and the roster as they now stand.

So after a correction, a merge or an undo, all is as if it had been so from the start.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tranque.scoring.club.floor import Floor, Sitting
from tranque.scoring.club.steps import Step
from tranque.scoring.game.seats import Side
from tranque.scoring.messages import Conflict

Change = tuple[Callable[..., Floor], tuple[object, ...]]  # a method of `Floor`, and its arguments


@dataclass(frozen=True)
class Played:
    """What the ledger says of a match. `written` is a counter: higher for a later last entry."""

    sitting: Sitting
    winner: Side | None = None
    hands: int = 0
    written: int = 0


class Replay:
    """`run` works out again only what follows the first change that differs from the last run."""

    def __init__(self) -> None:
        self._changes: list[Change] = []
        self._floors = [Floor()]

    def run(
        self, steps: Sequence[Step], matches: Mapping[str, Played], same: Mapping[str, str]
    ) -> Floor:
        """`same` gives the player that a merged one counts as."""
        changes = list(_changes(steps, matches, same))
        both = enumerate(zip(self._changes, changes, strict=False))
        shorter = min(len(self._changes), len(changes))
        alike = next((number for number, (old, new) in both if old != new), shorter)
        floors = self._floors[: alike + 1]
        for method, values in changes[alike:]:
            floors.append(floors[-1])
            with suppress(Conflict):  # the step is about somebody whose arrival has been undone
                floors[-1] = method(floors[-1], *values)
        self._changes, self._floors = changes, floors
        return floors[-1]


def checked_in(steps: Sequence[Step]) -> list[str]:
    """The ids that those who are here were checked in under, the earliest first."""
    here: dict[str, None] = {}
    for step in steps:
        _note_presence(here, step)
    return list(here)


def _note_presence(here: dict[str, None], step: Step) -> None:
    if step.kind == "arrived" and not step.undone:
        here.update(dict.fromkeys(step.players))
    elif step.kind in ("left", "forgotten") and not step.undone:
        for player in step.players:
            here.pop(player, None)


def _changes(
    steps: Sequence[Step], matches: Mapping[str, Played], same: Mapping[str, str]
) -> Iterator[Change]:
    here: dict[str, None] = {}
    ended: set[str | None] = set()
    for step in (step for step in steps if not step.undone):
        _note_presence(here, step)
        players = tuple(same.get(player, player) for player in step.players)
        played = matches.get(step.match or "")
        match step.kind:
            case "rules" if step.setup:
                yield Floor.set_rules, (step.setup.queue,)
            case "tables":
                yield Floor.set_tables, (step.room or (), step.taken or ())
            case "arrived" if players:
                yield Floor.check_in, (tuple(dict.fromkeys(players)),)
            case "invited" if len(players) == 2:
                yield Floor.invite, players
            case "left" | "forgotten":
                # Somebody who was here under two names stays until both have left.
                still_here = {same.get(player, player) for player in here}
                gone = tuple(one for one in dict.fromkeys(players) if one not in still_here)
                yield Floor.leave if step.kind == "left" else Floor.forget, (gone,)
            case "split" if players:
                yield Floor.split, players[:1]
            case "moved" if players:
                yield Floor.move, (*players, None)[:2]
            case "seated" | "sat" if played and step.match not in ended:
                seats = {seat: same.get(one, one) for seat, one in played.sitting.seats.items()}
                others = tuple(same.get(one, one) for one in played.sitting.others)
                yield Floor.seat, (replace(played.sitting, seats=seats, others=others),)
            case "ended" if played and played.winner:
                ended.add(step.match)
                yield Floor.end, (step.match, played.winner)
            case "cleared":
                yield Floor.clear, (step.match,)
