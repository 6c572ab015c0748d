"""The events of a followed game, the same for `tranque replay` and for Python."""

from typing import Literal

from tranque.app.match.evidence import stored_moves
from tranque.app.match.views.result import Result, result_view
from tranque.app.schemas import Doubt, Pips, Schema, doubt_view, left_out_if_none
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction, Seat, Side
from tranque.scoring.game.state import Lie
from tranque.scoring.game.tiles import Tile, canonical
from tranque.scoring.match.direction import as_played
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed


class Move(Schema):
    """A pass has no `tile`. `end` is the number that the tile was joined to.

    Its player first `drew` so many tiles. With fewer than four, `chair` is where that player sat.
    """

    seat: Seat
    tile: Pips | None
    end: int | None = None
    time: float | None = None
    sure: bool = True
    lies: Lie | None = left_out_if_none()
    drew: int | None = left_out_if_none()
    chair: Seat | None = left_out_if_none()


class ChainEvent(Schema):
    """A cleared table has no `tiles` and no `ends`.

    `direction` and `set` are given while the table plays otherwise than its rules say.
    """

    event: Literal["chain"]
    time: float
    tiles: list[Pips]
    ends: tuple[int, ...]
    doubts: list[Doubt]
    direction: Direction | None = left_out_if_none()
    set: int | None = left_out_if_none()


class PassEvent(Schema):
    """The rules pay `seat` for the others' passes."""

    event: Literal["pass"]
    time: float
    kind: Literal["opening", "all"]
    seat: Seat
    side: Side
    points: int
    sure: bool


class HandEvent(Result):
    """`unseen` tiles were worked out from the others. `chance` is that the result is right."""

    event: Literal["hand"]
    time: float
    moves: list[Move]
    direction: Direction
    unseen: list[Pips]
    chance: float


EventView = ChainEvent | PassEvent | HandEvent


def is_final(event: Event) -> bool:
    """A result in doubt is told early for the page, and again once the hand is over."""
    return event.final if isinstance(event, HandEnded) else True


def unseen_in(ended: HandEnded) -> set[Tile]:
    """The result's tiles that were worked out: not in its picture, nor seen to be played."""
    arrived = {canonical(one.tile) for one in ended.moves if one.tile and one.time is not None}
    return set(map(canonical, ended.result.position.tiles)) - arrived - ended.corners.keys()


def pass_points(event: Passed, rules: Rules) -> int:
    return rules.pass_points(event.kind, event.after_double)


def event_view(event: Event, rules: Rules) -> EventView:
    time = round(event.time, 2)
    match event:
        case ChainChanged(tiles=tiles, doubts=doubts):
            return ChainEvent(
                event="chain",
                time=time,
                tiles=list(tiles),
                ends=ends_of(tiles) if tiles else (),
                doubts=list(map(doubt_view, doubts)),
                direction=event.direction,
                set=event.highest,
            )
        case Passed(kind=kind, seat=seat, sure=sure):
            side, points = rules.side_of(seat), pass_points(event, rules)
            return PassEvent(
                event="pass", time=time, kind=kind, seat=seat, side=side, points=points, sure=sure
            )
        case HandEnded(result=result, moves=moves):
            return HandEvent(
                **dict(result_view(result)),
                event="hand",
                time=time,
                moves=[Move(**move) for move in stored_moves(moves)],
                direction=as_played(rules, moves).direction,
                unseen=sorted(unseen_in(event)),
                chance=round(event.chance, 4),
            )
