"""A laptop that sleeps, and a terminal that is paused."""

import logging
import sys
import threading
from types import SimpleNamespace

import pytest

from tranque.app.store.files.awake_clock import TICK_SECONDS, AwakeClock
from tranque.app.store.folder import Store
from tranque.app.web.server.terminal import MOST_LINES_WAITING, TerminalLog
from tranque.firmware.uptime import Uptime
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.origin import Origin

HOUR = 3600


@pytest.mark.parametrize(
    ("away", "restarted"), [(9 * HOUR, False), (9 * HOUR, True), (HOUR / 3, True)]
)
def test_a_matchs_clock_stands_while_windows_sleeps_or_is_off(tmp_path, away, restarted):
    windows = SimpleNamespace(seconds=5000)

    def start():
        clock = AwakeClock(tmp_path / "clock.json", *[lambda: windows.seconds] * 2)
        return clock, Store(tmp_path, uptime=Uptime(clock.now, clock.boot))

    def play(seconds):
        for _ in range(seconds // TICK_SECONDS):
            windows.seconds += TICK_SECONDS
            clock.tick()

    clock, store = start()
    store.ledger.start(Origin.CASUAL, "parejas", Rules().with_options({"minutes": 20}), {})
    play(60)
    assert store.ledger.current().elapsed == 60
    windows.seconds += away
    if restarted:
        store.close()
        clock, store = start()
    play(100)
    # After a long stop it goes on from the last entry, as after any reboot.
    assert (100 if restarted and away > HOUR else 160) <= store.ledger.current().elapsed <= 190
    store.close()


def test_a_paused_terminal_holds_no_logger_up_and_gets_its_lines_later(monkeypatch):
    resumed, shown = threading.Event(), []
    terminal = SimpleNamespace(write=lambda text: resumed.wait() and shown.append(text))
    terminal.flush = lambda: None
    monkeypatch.setattr(sys, "stderr", terminal)
    log = logging.Logger("server")
    log.addHandler(handler := TerminalLog())
    for number in range(3 * MOST_LINES_WAITING):
        log.warning("%d", number)
    assert shown == []
    resumed.set()
    while len(shown) < 2 * MOST_LINES_WAITING:
        handler.flush()
    handler.flush()
    lines = "".join(shown).split()
    assert (lines[:3], len(lines) <= MOST_LINES_WAITING + 1) == (["0", "1", "2"], True)
