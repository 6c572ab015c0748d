"""Turn an exported network into one that computes in 8 bits, which is faster on any CPU."""

from collections.abc import Iterable
from pathlib import Path

import onnx
from onnxruntime import quantization

from tranque.arrays import Array, Crops


class _Pictures(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Crops]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Array] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"pictures": batch}


def quantise(source: Path, target: Path, batches: Iterable[Crops]) -> None:
    """The first and last layers stay as they are: they are cheap, and rounding hurts most there."""
    model = onnx.load(source)
    layers = [node.name for node in model.graph.node if node.op_type in ("Conv", "Gemm")]
    quantization.quantize_static(
        model,
        target,
        _Pictures(batches),
        per_channel=True,
        reduce_range=True,  # without it, sums overflow on x86 CPUs that lack VNNI
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        op_types_to_quantize=["Conv", "Relu", "Add", "Concat", "Resize"],
        nodes_to_exclude=[layers[0], layers[-1]],
        extra_options={"CalibMovingAverage": True},
    )
