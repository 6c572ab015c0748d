"""A table's call for the judge, which it can make even when it may no longer score."""

from tranque.app.store.folder import Store
from tranque.app.tournament.desk.table_codes import match_at
from tranque.scoring.match.events import JudgeCalled, Stamp
from tranque.scoring.messages import Conflict, Message

_NO_MATCH = Message(
    "no_match",
    "This table has no match in a tournament that is on.",
    "Esta mesa no tiene partida en ningún torneo en curso.",
)


def call_the_judge(store: Store, table: int, waiting: bool) -> None:
    """It is an entry in the table's latest match, and stays there through later rounds."""
    with store.transaction(write=True):
        contest = store.tournaments.load(with_results=False)
        if not (contest and not contest.state.closed and (match := match_at(contest, table))):
            raise Conflict(_NO_MATCH)
        if (record := store.ledger.get(match)).match.calls_judge != waiting:
            store.ledger.add(record, JudgeCalled(waiting), Stamp())
