"""What the camera said of each hand, with its observations, to learn from those that went wrong."""

import contextlib
import gzip
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import get_args

from tranque.app.camera.learning.cases import (
    FILE_NAME,
    FOLDER_NAME,
    Book,
    Case,
    CaseOutcome,
    outcomes_of,
)
from tranque.app.camera.learning.samples import MOST_HANDS, Called, Fate, Sample
from tranque.app.schemas import Schema
from tranque.app.store.files.atomic import write_whole
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.record import Record
from tranque.vision.live.events import HandEnded
from tranque.vision.live.hand_file import HandFile

RECENT = 50  # hands that are kept however they went, as one may yet be corrected
LOST_SECONDS = 1200  # for which a lost hand may still be in play
_BETWEEN_TRIMS = 10  # hands, as a trim reads every case's match
_SLACK_SECONDS = 1


class CameraTally(Schema):
    """`kept` hands are ready to be exported, of `most` at a time."""

    alone: int
    asked: int
    corrected: int
    kept: int
    most: int


class Casebook:
    """Any thread may call it. How a hand turned out is read from the ledger, and never stored."""

    def __init__(self, store: Store, table: int, proposed: Callable[[], set[str]]) -> None:
        self._store, self._table, self._proposed = store, table, proposed
        self._folder = store.folder_of(table) / FOLDER_NAME
        self._book = load(Book, self._folder / FILE_NAME)
        self._lock = threading.RLock()
        self._last_moves: dict[str, float] = {}  # on the camera's clock
        self._latest: HandFile | None = None
        self._lost: tuple[str, HandFile] | None = None

    @property
    def last_hand(self) -> HandFile | None:
        """The latest finished hand. It is kept when the camera is restarted or changed."""
        with self._lock:
            lost = self._lost
            return lost[1] if lost and lost[0] not in self._in_play() else self._latest

    def start_over(self) -> None:
        with self._lock:
            self._last_moves = {}

    def add(
        self,
        name: str,
        ended: HandEnded,
        record: Record,
        photo: str | None,
        asked: bool,
        typed: int | None = None,
    ) -> None:
        result, uptime = ended.result, self._store.uptime
        case = Case(
            id=name,
            match=record.id,
            made=record.elapsed,
            photo=photo,
            typed=typed,
            said=Called.of(result.hand, result.rules) if result.hand else None,
            asked=asked,
            told_at=(uptime.boot, uptime.now()),
        )
        with self._lock:
            if any(one.id == name for one in self._book.cases):
                return
            self._book.cases.append(case)
            self._last_moves = dict([*self._last_moves.items(), (name, ended.last_move_at)][-3:])
            self._book.since_the_trim += 1
            if self._book.since_the_trim >= _BETWEEN_TRIMS:
                self._trim()
            self._save()

    def amend(self, name: str, **changes: object) -> None:
        with self._lock:
            cases = self._book.cases
            self._book.cases = [
                one.model_copy(update=changes) if one.id == name else one for one in cases
            ]
            if self._book.cases != cases:
                self._save()

    def forget(self, name: str) -> None:
        """The hand went on after all."""
        with self._lock:
            self._lost = None if self._lost and self._lost[0] == name else self._lost
            self._last_moves.pop(name, None)
            for case in [one for one in self._book.cases if one.id == name]:
                self._remove(case)
                self._save()

    def keep(self, hand: HandFile) -> None:
        """A hand's observations come after its result, and may come again with more."""
        times = [seen.time for seen in hand.observations] or [0]
        first, last = times[0] - _SLACK_SECONDS, times[-1] + _SLACK_SECONDS
        with self._lock:
            names = [name for name, time in self._last_moves.items() if first <= time <= last]
            if names and names[-1] in self._in_play():
                self._lost = (names[-1], hand)
            else:
                self._latest, self._lost = hand, None
            for name in names[-1:]:
                with contextlib.suppress(OSError):  # on a full disk the scores come first
                    packed = gzip.compress(hand.as_text().encode(), 5, mtime=0)
                    write_whole(self._file_of(name), packed)

    def tally(self) -> CameraTally:
        with self._lock:
            outcomes = self._outcomes()
            fates = Counter(self._book.earlier) + Counter(one.fate for one in outcomes if one.fate)
            counts = {fate: fates[fate] for fate in get_args(Fate)}
            return CameraTally(**counts, kept=len(self._to_export(outcomes)), most=MOST_HANDS)

    def samples(self) -> Iterator[Sample]:
        """The hands that were asked about or corrected, and that people have settled."""
        with self._lock:
            chosen = self._to_export(self._outcomes())
        for case, fate, right, _ in chosen:
            assert fate
            with contextlib.suppress(OSError, EOFError, zlib.error):
                text = gzip.decompress(self._file_of(case.id).read_bytes())
                yield Sample(fate, case.said, right, text)

    def _to_export(self, outcomes: list[CaseOutcome]) -> list[CaseOutcome]:
        in_play = self._in_play()
        return [
            one
            for one in outcomes
            if one.went_wrong and one.settled and one.case.id not in in_play
            if self._file_of(one.case.id).exists()
        ][-MOST_HANDS:]

    def _in_play(self) -> set[str]:
        """Hands without a result, until a later one has ended. They show what players hold."""
        latest = takewhile(lambda case: not case.said, reversed(self._book.cases))
        return {one.id for one in latest if self._store.uptime.since(*one.told_at) < LOST_SECONDS}

    def _outcomes(self) -> list[CaseOutcome]:
        return outcomes_of(self._book.cases, self._store, self._table, self._proposed())

    def _trim(self) -> None:
        outcomes = self._outcomes()
        wanted = {one.case.id for one in outcomes[-RECENT:]}
        wanted |= {one.case.id for one in [one for one in outcomes if one.went_wrong][-MOST_HANDS:]}
        for case, fate, _, _ in outcomes:
            if case.id not in wanted:
                self._remove(case)
                if fate:
                    self._book.earlier[fate] = self._book.earlier.get(fate, 0) + 1
        self._book.since_the_trim = 0

    def _remove(self, case: Case) -> None:
        self._book.cases.remove(case)
        with contextlib.suppress(OSError):
            self._file_of(case.id).unlink()

    def _file_of(self, name: str) -> Path:
        return self._folder / f"{name}.json.gz"

    def _save(self) -> None:
        self._book.save(self._folder / FILE_NAME)
