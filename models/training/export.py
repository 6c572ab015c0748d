"""Write a trained network as ONNX."""

import copy
import warnings
from pathlib import Path

import torch
from torch import nn

from tranque.models.training.recipes import Recipe


def export(network: nn.Module, recipe: Recipe, folder: Path) -> Path:
    path = folder / recipe.file
    unfinished = path.with_suffix(".part")
    example = torch.zeros(1, recipe.picture_side, recipe.picture_side, 3, dtype=torch.uint8)
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but its successor writes source paths into the file.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (example,),
            str(unfinished),
            input_names=["pictures"],
            output_names=list(recipe.outputs),
            dynamic_axes=recipe.free_axes,
            opset_version=17,
            dynamo=False,
        )
    return unfinished.replace(path)
