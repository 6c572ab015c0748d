"""The names that earlier releases had. Each still works, with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

_PACKAGE = "tranque."

T = TypeVar("T", bound=type)

# Old module -> new module; old module:name -> new name; class/old attribute -> new attribute.
ALIASES = {
    "vision.search": "vision.detect.search",
    "vision.windows": "vision.detect.windows",
    "vision.halves": "vision.detect.halves",
    "vision.kinship": "vision.detect.appearance",
    "vision.blanks": "vision.detect.blanks",
    "vision.decode": "vision.decode.decoder",
    "vision.candidate": "vision.decode.candidate",
    "vision.counts": "vision.decode.counts",
    "vision.line": "vision.decode.line",
    "vision.pairing": "vision.decode.pairing",
    "vision.dividers": "vision.decode.dividers",
    "vision.endgame": "vision.decode.endgame",
    "vision.second_looks": "vision.refine.second_looks",
    "vision.silhouettes": "vision.refine.silhouettes",
    "vision.squaring": "vision.refine.squaring",
    "vision.paint": "vision.refine.pip_colour",
    "vision.plane": "vision.table.plane",
    "vision.seating": "vision.table.seating",
    "vision.doubts": "vision.table.doubts",
    "vision.table": "vision.table.result",
    "vision.draw": "vision.tools.draw",
    "vision.evaluation": "vision.tools.evaluation",
    "vision.advice": "vision.tools.advice",
    "vision.teaching": "vision.tools.personalisation",
    "vision.eyes": "vision.table_reader",
    "vision.live.gaze": "vision.live.incremental_reader",
    "vision.live.motion": "vision.live.motion_gate",
    "vision.live.follower": "vision.live.game_tracker",
    "vision.advice:Sight": "ImageQuality",
    "vision.eyes:Eyes": "TableReader",
    "vision.second_looks:Sight": "ReadAttempt",
    "vision.live.follower:Follower": "GameTracker",
    "vision.live.gaze:Gaze": "IncrementalReader",
    "vision.live.motion:Settler": "MotionGate",
    "app.card": "app.formats.card",
    "app.corrections": "app.formats.corrections",
    "app.export": "app.formats.export",
    "app.labels": "app.formats.labels",
    "app.rules_file": "app.formats.rules_file",
    "app.text": "app.formats.text",
    "app.cli": "app.commands.cli",
    "app.timing": "app.commands.timing",
    "app.evidence": "app.store.evidence",
    "app.views": "app.views.match",
    "app.result_view": "app.views.result",
    "app.standings": "app.views.standings",
    "app.tutor": "app.camera.personalisation",
    "app.camera.keeper": "app.camera.auto_scorer",
    "app.camera.station": "app.camera.service",
    "app.web.table": "app.web.state",
    "app.web.live": "app.web.broadcast",
    "firmware.lookout": "firmware.camera_worker",
    "app.camera.keeper:Keeper": "AutoScorer",
    "app.camera.station:Station": "CameraService",
    "app.web.table:Table": "AppState",
    "app.web.table:TheTable": "State",
    "app.web.live:Live": "Broadcast",
    "firmware.lookout:Lookout": "CameraWorker",
    "AppState/station": "camera",
    "CameraService/keeper": "scorer",
    "CameraService/lookout": "worker",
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


def with_old_attributes(cls: T) -> T:
    """A decorator that gives a class the attributes that it had, to read and to set."""

    def forward(old: str, new: str) -> property:
        def warned() -> str:
            warnings.warn(f"{cls.__name__}.{old} is now .{new}", DeprecationWarning, stacklevel=3)
            return new

        return property(
            lambda self: getattr(self, warned()), lambda self, to: setattr(self, warned(), to)
        )

    for name, new in ALIASES.items():
        owner, _, old = name.partition("/")
        if owner == cls.__name__:
            setattr(cls, old, forward(old, new))
    return cls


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
