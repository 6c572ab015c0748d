"""What the last release offered still works. `released/` lists its names, flags and routes.

A name's line has its arguments in order, with `=` after those that could be left out.
"""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from tranque.aliases import ALIASES
from tranque.app.commands.cli import main
from tranque.app.store.folder import Store
from tranque.app.web.server import create_app
from tranque.app.web.state import AppState


def released(kind):
    return (Path(__file__).parent / "released" / f"{kind}.txt").read_text().splitlines()


def resolved(name):
    try:
        return pkgutil.resolve_name(name)
    except AttributeError:  # a module that its package has not loaded
        return pkgutil.resolve_name(name.replace(":", "."))


def takes_the_old_calls(thing, old):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return not old
    named = [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    in_order = [one.name for one in named[: len(old)]] == [name.rstrip("=") for name in old]
    return in_order and all(one.name in old for one in named if one.default is one.empty)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_names_and_their_arguments():
    lines = map(str.split, released("names"))
    assert [name for name, *old in lines if not takes_the_old_calls(resolved(name), old)] == []


def test_flags(monkeypatch, capsys):
    def help_of(command):
        monkeypatch.setattr("sys.argv", ["tranque", *command.split(), "--help"])
        with pytest.raises(SystemExit, match="0"):
            main()
        return capsys.readouterr().out

    flags = [line.rsplit(" ", 1) for line in released("flags")]
    helps = {command: help_of(command) for command in {command for command, _ in flags}}
    gone = [one for one in flags if one[1] not in re.findall("--[a-z-]+", helps[one[0]])]
    assert gone == []


@pytest.fixture
def state(tmp_path):
    state = AppState(Store(tmp_path))
    yield state
    state.close()


def test_routes(state):
    paths = create_app(state).openapi()["paths"]
    now = {f"{verb.upper()} {path}" for path in paths for verb in paths[path]}
    assert set(released("routes")) - {re.sub("{.*?}", "{}", route) for route in now} == set()


@pytest.mark.parametrize("old", [name for name in ALIASES if ":" in name])
def test_a_renamed_class_is_the_new_one_and_says_so(old):
    home = ALIASES[old.partition(":")[0]]
    with pytest.warns(DeprecationWarning, match=f"is now tranque.{home}.{ALIASES[old]}"):
        assert resolved(f"tranque.{old}") is resolved(f"tranque.{home}:{ALIASES[old]}")


def test_a_renamed_attribute_is_the_new_one_and_says_so(state):
    with pytest.warns(DeprecationWarning, match="is now"):
        assert state.station.keeper is state.camera.scorer
