"""A rendered game with a score of its own. The table's camera goes on beside it."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.store.folder import Store
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.demo import DemoCamera
from tranque.firmware.reading_turns import ReadingTurns
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.match.origin import Origin
from tranque.vision.live.events import Event
from tranque.vision.table_reader import TableReader

_RULES = PRESETS["parejas"].with_options({"target": 100})


class Demo:
    def __init__(
        self,
        table_reader: TableReader,
        turns: ReadingTurns,
        tell: Callable[[AutoScorer, Event], None],
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="tranque-demo-")
        store = Store(Path(self._folder.name), photo_cap_mb=0)
        store.ledger.start(Origin.CASUAL, "parejas", _RULES, {})
        self.scorer = AutoScorer(store, store.uptime.now)
        self.worker = CameraWorker(
            DemoCamera, table_reader, Aim(_RULES), lambda event: tell(self.scorer, event), turns
        )

    def close(self) -> None:
        self.worker.stop()
        with self.scorer.lock:
            self.scorer.store.close()
        self._folder.cleanup()
