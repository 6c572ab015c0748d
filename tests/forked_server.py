"""`tranque` in its own process, forked from one that has imported it, to start quickly."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.serving import Server
from tranque.app.commands.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.preload"])


class _Forked(_FORKS.Process):
    """With the methods of `subprocess.Popen` that tests use."""

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired(self.name, timeout)
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _main(words, environment):
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[:] = ["tranque", *map(str, words)]
    main()


def _serve(words, environment, output):
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    _main(words, environment)


def _command(words, environment, cwd, outputs):
    os.chdir(cwd)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    _main(words, environment)


def start_tranque(*words):
    """Gives the process of a command that runs until it is stopped."""
    process = _Forked(target=_main, args=(words, dict(os.environ)), daemon=True)
    process.start()
    return process


def run_tranque(*words, cwd=".", timeout=120):
    """Gives what `subprocess.run` would, with both outputs as text."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = _Forked(target=_command, args=(words, dict(os.environ), cwd, outputs))
        process.start()
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, *map(Path.read_text, outputs))


class ForkedServer(Server):
    def start(self, words):
        reading, writing = _FORKS.Pipe(duplex=False)
        with reading, writing:
            arguments = (words, dict(os.environ), writing)
            self.process = _Forked(target=_serve, args=arguments, daemon=True)
            self.process.start()
            return os.fdopen(os.dup(reading.fileno()))
