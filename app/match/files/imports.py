"""Keep an imported match in the history, behind those that were played here."""

import hashlib
import json

from tranque.app.match.files.game_import import OF_OTHER_GAMES, Imported
from tranque.app.match.files.game_record import entries_of, play_of
from tranque.app.match.followed import has_moves
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.events import ClockSet, Entry
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Line, Match


def keep(ledger: Ledger, imported: Imported) -> tuple[Record, Line | None, bool]:
    """The match, the line of a single hand, and False if it was here already."""
    match, date = imported.match, imported.started_at
    request = f"import-{_digest(match, date)}"
    with ledger.writing():
        known = ledger.started_by(request)
        for here in filter(None, (known, *ledger.started_at(date))):
            line = _same_hand(here.match, match) if imported.single_hand else None
            if line or here is known or _digest(here.match) == _digest(match):
                return here, line, False
        ledger.check_seats(match.names)
        record = ledger.start(
            Origin.IMPORT, imported.preset, match.rules, match.names, request=request, date=date
        )
        log = list(match.log)
        if match.rules.minutes and not match.winner:
            log.append(Entry(len(log) + 1, ClockSet(False), log[-1].elapsed if log else 0))
        # Dated when it was played, so that it does not count among today's matches.
        record = ledger.extend(record, log, record.started_at)
        return record, record.match.hands[0] if imported.single_hand else None, True


def _same_hand(here: Match, imported: Match) -> Line | None:
    (new,) = imported.hands
    play = _as_json(play_of(new, imported.rules))
    for line in filter(has_moves, here.hands):
        if line.hand == new.hand and _as_json(play_of(line, here.rules)) == play:
            return line
    return None


def _digest(match: Match, started_at: str | None = None) -> str:
    """The same for a record that was imported before there were options for other games."""
    options, usual = match.rules.as_options(), Rules().as_options()
    for key in OF_OTHER_GAMES:
        if options[key] == usual[key]:
            del options[key]
    facts = [started_at, options, match.names, entries_of(match)]
    return hashlib.sha256(_as_json(facts).encode()).hexdigest()[:32]


def _as_json(value: object) -> str:
    return json.dumps(value, sort_keys=True)
