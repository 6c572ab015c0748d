"""How often the television names the turn, a count or a pass, and how often it is wrong."""

import argparse
import time
from collections import Counter
from pathlib import Path

from harness.films import filmed_hand
from tranque.scoring.game.seats import SEATS, seat_after
from tranque.scoring.game.tiles import HAND_SIZE, canonical
from tranque.vision.live.events import ChainChanged
from tranque.vision.live.hand_file import open_hand
from tranque.vision.live.pipeline import follow_observations
from tranque.vision.live.tracker import GameTracker

_UNTOLD = (None, {}, [])


class TimedTracker(GameTracker):
    seconds = 0

    def _progress(self):
        start, progress = time.process_time(), super()._progress()
        self.seconds += time.process_time() - start
        return progress


def compare(chains, hand):
    """At each move of the game whose chain the tracker gave, the first time that it did."""
    counts, moves, rules = Counter(), hand.game.moves, hand.rules
    told = {frozenset(map(canonical, one.tiles)): one.progress for one in reversed(chains)}
    plays = [n for n, move in enumerate(moves) if move.tile]

    def note(fact, said, true):
        counts[fact, "left out" if said is None else "right" if said == true else "wrong"] += 1

    for before, at in zip([-1, *plays], plays[:-1], strict=False):
        so_far = [move for move in moves[: at + 1] if move.tile]
        progress = told.get(frozenset(canonical(move.tile) for move in so_far))
        turn, held, passed = (
            (progress.turn, progress.held, progress.passed) if progress else _UNTOLD
        )
        note("turn", turn, seat_after(moves[at].seat, rules.direction))
        for seat in SEATS:
            played = sum(move.seat == seat for move in so_far)
            note("held", held.get(seat), HAND_SIZE[rules.set] - played)
        passes = [move.seat for move in moves[before + 1 : at]]
        for seat in {*passes, *passed}:
            note("pass", True if seat in passed else None, seat in passes)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="filled by `benchmarks.hands --observations`")
    counts, seconds, changes = Counter(), 0, 0
    for path in sorted(parser.parse_args().folder.glob("*.json")):
        saved = open_hand(path)
        tracker = TimedTracker(saved.rules, saved.bottom, saved.south)
        tracker.tells_progress = True
        events = follow_observations(saved.observations, tracker)
        chains = [one for one in events if isinstance(one, ChainChanged)]
        counts += compare(chains, filmed_hand(int(path.stem)))
        seconds, changes = seconds + tracker.seconds, changes + len(chains)
    for (fact, how), count in sorted(counts.items()):
        print(f"{fact} {how}: {count}")
    print(f"{1000 * seconds / changes:.0f} ms for each change of the chain")
