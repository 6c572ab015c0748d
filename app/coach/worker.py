"""The coach's process. It takes pickled calls from the server, and ends when its input does."""

import os
import pickle
import signal
import sys

from tranque.scoring.messages import Refusal

_NICENESS = 10


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches it too, and is the server's
    if sys.platform != "win32":  # there the server sets its priority
        os.nice(_NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # ends it quietly if the server is killed
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    while True:
        try:
            function, arguments = pickle.load(calls)
            answer = function(*arguments)
        except EOFError:
            return
        except Refusal as refusal:
            answer = refusal.message
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
