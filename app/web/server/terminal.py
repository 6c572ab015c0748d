"""The server's log, written by a thread of its own, so that a paused terminal holds nothing up."""

import contextlib
import logging
import queue
import sys
import threading

MOST_LINES_WAITING = 1000  # later ones are dropped
_FLUSH_SECONDS = 1.0


class TerminalLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | threading.Event] = queue.Queue(MOST_LINES_WAITING)
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(self.format(record))

    def flush(self) -> None:
        """logging calls it as the program ends."""
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(written := threading.Event())
            written.wait(_FLUSH_SECONDS)

    def _write(self) -> None:
        while True:
            if isinstance(line := self._lines.get(), threading.Event):
                line.set()
                continue
            with contextlib.suppress(OSError, ValueError):  # the terminal has been closed
                print(line, file=sys.stderr, flush=True)
