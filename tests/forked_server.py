"""`tranque serve` in its own process, forked from one that has imported it, to start quickly."""

import multiprocessing
import os
import sys

from harness.serving import Server
from tranque.app.commands.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tranque.app.commands.serve"])


def _run(words, output):
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    sys.argv[1:] = map(str, words)
    main()


class _Forked(_FORKS.Process):
    wait = _FORKS.Process.join


class ForkedServer(Server):
    def start(self, words):
        reading, writing = _FORKS.Pipe(duplex=False)
        with reading, writing:
            self.process = _Forked(target=_run, args=(words, writing), daemon=True)
            self.process.start()
            return os.fdopen(os.dup(reading.fileno()))
