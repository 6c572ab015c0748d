"""Lets minutes pass between two hands, without waiting for them."""

from tranque.app.store.folder import Store
from tranque.scoring.match.events import JudgeCalled, Stamp


def let_time_pass(server, seconds, *phones):
    """On the phones' calendars, and in the server's match, by an entry that shows nowhere."""
    store = Store(server.folder)
    record = store.ledger.current()
    store.ledger.add(record, JudgeCalled(False), Stamp(), at=record.elapsed + seconds)
    store.close()
    for phone in phones:
        phone.page.evaluate(
            "seconds => { const now = Date.now; Date.now = () => now() + 1000 * seconds }", seconds
        )
