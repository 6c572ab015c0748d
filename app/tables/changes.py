"""What happened at a table, found by comparing each of its snapshots with the one before."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from tranque.app.camera.views.onlookers import PlayedTile
from tranque.app.match.views.match import HandLine, MatchView
from tranque.app.tables.events import (
    AnyEvent,
    HandChange,
    HandInBrief,
    MatchChange,
    MoveChange,
    StreamedEvent,
    StreamedHand,
    StreamedMatch,
    StreamedMove,
    StreamedQuestion,
)
from tranque.app.tables.views import TableView
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import Tile, canonical

_OF_A_MATCH = ("names", "score", "winner", "winners", "won_by", "provisional")


@dataclass
class _Told:
    """The moves of one hand that have been given out."""

    tiles: dict[Tile, PlayedTile] = field(default_factory=dict)
    passes: set[tuple[int | None, Seat]] = field(default_factory=set)  # by the next tile's order


class Changes:
    def __init__(self, snapshot: TableView) -> None:
        self._latest = snapshot
        self._hands: dict[str, _Told] = {}
        self.until(snapshot)

    def current(self) -> StreamedMatch | None:
        match = _match_of(self._latest)
        return _match_event(_context(self._latest), match, "current") if match else None

    def until(self, snapshot: TableView) -> list[StreamedEvent]:
        before, self._latest, context = self._latest, snapshot, _context(snapshot)
        was, now = _open_questions(context, before), _open_questions(context, snapshot)
        return [
            *self._moves(context),
            *_scoring(context, _match_of(before), _match_of(snapshot)),
            *(
                one.model_copy(update={"change": "settled"})
                for n, one in was.items()
                if n not in now
            ),
            *(one for name, one in now.items() if name not in was),
        ]

    def _moves(self, context: AnyEvent) -> Iterator[StreamedMove]:
        """The moves not given out yet. The last two hands are remembered, as a chain may return."""
        play, chain = self._latest.camera.play, self._latest.camera.chain
        if not (play and chain):
            return
        told = self._hands.pop(play.id, None) or _Told()
        self._hands = dict([*self._hands.items(), (play.id, told)][-2:])
        played = sorted((one for one in play.tiles if one.order), key=lambda one: one.order or 0)

        def move(change: MoveChange, seat: Seat | None, one: PlayedTile | None) -> StreamedMove:
            return StreamedMove(
                **dict(context),
                event="move",
                change=change,
                seat=seat,
                tile=canonical(one.pips) if one else None,
                end=one.end if one else None,
                ends=chain.ends,
            )

        lying = {canonical(one.pips) for one in play.tiles}
        for tile in [tile for tile in reversed(told.tiles) if tile not in lying]:
            gone = told.tiles.pop(tile)
            yield move("taken_back", gone.seat, gone)
        for tile, one in {canonical(one.pips): one for one in played}.items():
            known = told.tiles.get(tile)
            for seat in play.passed if one is played[-1] and not known else ():
                if (one.order, seat) not in told.passes:
                    told.passes.add((one.order, seat))
                    yield move("passed", seat, None)
            if not known or one.seat not in (None, known.seat):
                told.tiles[tile] = one
                yield move("corrected" if known else "played", one.seat, one)


def _match_of(snapshot: TableView) -> MatchView | None:
    return snapshot.camera.demo or snapshot.match


def _context(snapshot: TableView) -> AnyEvent:
    match, now, demo = _match_of(snapshot), round(time.time(), 2), bool(snapshot.camera.demo)
    return AnyEvent(table=snapshot.table, time=now, match=match.id if match else None, demo=demo)


def _scoring(
    context: AnyEvent, before: MatchView | None, after: MatchView | None
) -> Iterator[StreamedEvent]:
    if not after:
        return
    if not before or before.id != after.id:
        yield _match_event(context, after, "started")
        return
    old, new = ({hand.event: hand for hand in one.hands} for one in (before, after))
    changes: list[tuple[HandChange, HandLine]]
    changes = [("removed", hand) for entry, hand in old.items() if entry not in new]
    for entry, hand in new.items():
        if entry not in old or _in_brief(hand) != _in_brief(old[entry]):
            changes.append(("corrected" if entry in old else "entered", hand))
    for change, hand in changes:
        facts, words = dict(context) | dict(_in_brief(hand)), hand.explanation
        yield StreamedHand(
            **facts, event="hand", change=change, explanation=words, score=after.score
        )
    differs = {name for name in _OF_A_MATCH if getattr(before, name) != getattr(after, name)}
    if "winners" in differs:
        yield _match_event(context, after, "won" if after.winner else "reopened")
    elif differs - ({"score"} if changes else set()):
        yield _match_event(context, after, "changed")


def _in_brief(hand: HandLine) -> HandInBrief:
    return HandInBrief(entry=hand.event, **hand.model_dump(include=set(HandInBrief.model_fields)))


def _match_event(context: AnyEvent, match: MatchView, change: MatchChange) -> StreamedMatch:
    return StreamedMatch(
        **dict(context) | {name: getattr(match, name) for name in _OF_A_MATCH},
        event="match",
        change=change,
        target=match.rules.target,
        hands=list(map(_in_brief, match.hands)),
    )


def _open_questions(context: AnyEvent, snapshot: TableView) -> dict[str, StreamedQuestion]:
    """The pads' open lines, and a result of the camera's that waits without one."""
    asked, found = partial(StreamedQuestion, **dict(context), event="question", change="asked"), {}
    for match in filter(None, (_match_of(snapshot), *snapshot.earlier)):
        for one in match.questions:
            name = one.proposal or f"{match.id}-{one.event}"
            found[name] = asked(
                match=match.id,
                question=name,
                cause=one.cause,
                kind=one.kind,
                number=one.number,
                text=one.write,
            )
    waiting = snapshot.camera.waiting
    if waiting and waiting.final and (waiting.doubt or waiting.id in found):
        name, text = waiting.id, waiting.doubt or waiting.explanation
        lineless = asked(question=name, cause="camera", kind=waiting.kind, number=None, text=text)
        found[name] = found.get(name, lineless).model_copy(update={"text": text})
    return found
