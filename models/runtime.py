"""Open a shipped network in ONNX Runtime, quietly and without telemetry."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# Read once, as the library loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from tranque.arrays import Array, Crops
from tranque.models.layout import FAST_SUFFIX
from tranque.scoring.messages import Message, Refusal

WEIGHTS_FOLDER = Path(__file__).parent / "weights"
_MOST_THREADS = 3  # leaves one of a Pi's four cores to the page

_BAD_WEIGHTS = Message(
    "bad_weights",
    "{file} is missing, or is not a Tranque network.",
    "Falta {file}, o no es una red de Tranque.",
)


def fastest(path: Path) -> Path:
    """A network's 8-bit copy runs in its place, where there is one."""
    fast = path.with_suffix(FAST_SUFFIX)
    return fast if fast.exists() else path


def session_for(path: Path, threads: int | None, steady_size: bool = False) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Where each picture has its own size, a plan kept for each would grow without end.
    options.enable_mem_pattern = steady_size
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base class
        raise Refusal(_BAD_WEIGHTS(file=path)) from error


class Network:
    def __init__(self, path: Path, widths: Sequence[int], threads: int | None = None) -> None:
        """`widths` are the sizes expected on the second axis of each output."""
        path = fastest(path)
        self._session = session_for(path, threads)
        if [output.shape[1] for output in self._session.get_outputs()] != list(widths):
            raise Refusal(_BAD_WEIGHTS(file=path))

    def run(self, pictures: Crops) -> list[Array]:
        return list(self._session.run(None, {"pictures": pictures}))
