"""The names that earlier releases had. Each still works, with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PACKAGE = "tranque.vision."

# Old module -> new module, and old module:name -> new name.
ALIASES = {
    "search": "detect.search",
    "windows": "detect.windows",
    "halves": "detect.halves",
    "kinship": "detect.appearance",
    "blanks": "detect.blanks",
    "decode": "decode.decoder",
    "candidate": "decode.candidate",
    "counts": "decode.counts",
    "line": "decode.line",
    "pairing": "decode.pairing",
    "dividers": "decode.dividers",
    "endgame": "decode.endgame",
    "second_looks": "refine.second_looks",
    "silhouettes": "refine.silhouettes",
    "squaring": "refine.squaring",
    "paint": "refine.pip_colour",
    "plane": "table.plane",
    "seating": "table.seating",
    "doubts": "table.doubts",
    "table": "table.result",
    "draw": "tools.draw",
    "evaluation": "tools.evaluation",
    "advice": "tools.advice",
    "teaching": "tools.personalisation",
    "eyes": "table_reader",
    "live.gaze": "live.incremental_reader",
    "live.motion": "live.motion_gate",
    "live.follower": "live.game_tracker",
    "advice:Sight": "ImageQuality",
    "eyes:Eyes": "TableReader",
    "second_looks:Sight": "ReadAttempt",
    "live.follower:Follower": "GameTracker",
    "live.gaze:Gaze": "IncrementalReader",
    "live.motion:Settler": "MotionGate",
}


def old_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of an old module, or of a package that has taken its name."""
    old = module.removeprefix(_PACKAGE)

    def find(name: str) -> Any:
        home, new = _PACKAGE + ALIASES[old], ALIASES.get(f"{old}:{name}", name)
        if name.startswith("__"):
            raise AttributeError(name)
        found = getattr(import_module(home), new)
        warnings.warn(f"{module}.{name} is now {home}.{new}", DeprecationWarning, stacklevel=2)
        return found

    return find


class _OldModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        known = fullname.startswith(_PACKAGE) and fullname.removeprefix(_PACKAGE) in ALIASES
        return ModuleSpec(fullname, self) if known else None

    def exec_module(self, module: ModuleType) -> None:
        home = import_module(_PACKAGE + ALIASES[module.__name__.removeprefix(_PACKAGE)])
        old = module.__name__.removeprefix(_PACKAGE) + ":"
        renamed = [name.removeprefix(old) for name in ALIASES if name.startswith(old)]
        public = [name for name in vars(home) if not name.startswith("_")]
        vars(module).update(__getattr__=old_names(module.__name__), __all__=public + renamed)


def install() -> None:
    """It comes last, so that a module that exists is always found first."""
    sys.meta_path.append(_OldModules())
