"""The laptop's start. Its real install takes minutes, so pip's commands are only recorded here."""

import ast
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import start

ROOT = Path(__file__).parents[1]


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    """`run` starts once, and gives the steps taken. A step whose name is in `failing` fails."""
    steps, laptop = [], SimpleNamespace(failing=set(), other_python=None, pythons=[])
    laptop.served_by, laptop.commands = [], []

    def succeeds(*command, quietly=False):
        laptop.commands.append(command)
        if "venv" in command:
            start.VENV.mkdir(exist_ok=True)
            laptop.pythons.append(command[0])
        step = {"venv", "pip", start._LOADS}.intersection(command)
        name = step.pop().replace(start._LOADS, "load") if step else "python"
        if name != "python" and name not in steps:
            steps.append(name)
        return name not in laptop.failing

    def run():
        steps.clear()
        assert start.main() == ("serve" not in steps)
        return steps

    (tmp_path / "pyproject.toml").write_text("one")
    for name, value in {
        "HERE": tmp_path,
        "VENV": tmp_path / "venv",
        "INSTALLED": tmp_path / "venv" / "installed",
        "BUNDLED": tmp_path / "python.exe",
        "succeeds": succeeds,
        "another_python": lambda _: laptop.other_python,
        "serve": lambda python, _: steps.append("serve") or laptop.served_by.append(python) or 0,
    }.items():
        monkeypatch.setattr(start, name, value)
    laptop.run = run
    return laptop


def test_it_installs_once_and_again_only_when_it_must(laptop, tmp_path):
    assert laptop.run() == ["venv", "pip", "load", "serve"]
    assert laptop.run() == ["serve"]
    (tmp_path / "pyproject.toml").write_text("two")
    assert laptop.run() == ["pip", "load", "serve"]
    laptop.failing = {"python"}
    assert laptop.run() == ["venv", "pip", "load", "serve"]


def test_it_installs_a_copy_which_follows_the_sources(laptop, tmp_path):
    (tmp_path / "app" / "__pycache__").mkdir(parents=True)
    (tmp_path / "app" / "text.py").write_text("one")
    laptop.run()
    assert not any("-e" in command for command in laptop.commands)
    for made_by_the_system in ("__pycache__/text.pyc", ".DS_Store"):
        (tmp_path / "app" / made_by_the_system).touch()
    assert laptop.run() == ["serve"]
    (tmp_path / "app" / "text.py").write_text("two")
    assert laptop.run() == ["pip", "load", "serve"]


def test_the_zip_for_windows_installs_nothing(laptop):
    start.BUNDLED.touch()
    assert (laptop.run(), laptop.served_by) == (["serve"], [str(start.BUNDLED)])


@pytest.mark.parametrize(
    ("step", "spanish", "english"),
    [
        ("venv", "una carpeta tuya", "a folder of your own"),
        ("pip", "Revisa el internet", "Check the internet"),
        ("load", "Si menciona una DLL", "If it names a DLL"),
    ],
)
def test_a_failed_install_says_why_and_is_tried_again(laptop, capsys, step, spanish, english):
    laptop.failing = {step}
    assert laptop.run()[-1] == step
    said = capsys.readouterr().out
    assert (spanish in said, english in said) == (True, True)
    laptop.failing = set()
    assert laptop.run() == ["venv", "pip", "load", "serve"]


@pytest.mark.parametrize(
    ("version", "build", "steps"),
    [
        ((3, 9), "linux-x86_64", []),
        ((3, 13), "win32", []),
        ((3, 13), "win-arm64", []),
        ((3, 99), "win-amd64", ["venv", "pip"]),
    ],
)
def test_an_unfit_python_is_named_or_passed_over(
    laptop, monkeypatch, capsys, version, build, steps
):
    monkeypatch.setattr(start, "sys", SimpleNamespace(**vars(sys) | {"version_info": version}))
    monkeypatch.setattr(start, "sysconfig", SimpleNamespace(get_platform=lambda: build))
    laptop.failing = {"pip"}
    assert laptop.run() == steps
    said = capsys.readouterr().out
    assert all(words in said for words in (build, "Instala Python 3.1", "Install Python 3.1"))
    laptop.failing, laptop.other_python = set(), ["python3.12"]
    assert (laptop.run()[-1], laptop.pythons[-1]) == ("serve", "python3.12")


@pytest.mark.parametrize(
    ("macos", "machine", "minor"),
    [
        ("12.7.6", "x86_64", 12),
        ("12.1", "arm64", 12),
        ("13.6", "arm64", 13),
        ("15.1", "x86_64", 13),
        ("15.1", "arm64", 14),
        ("", "x86_64", 14),
    ],
)
def test_the_newest_python_with_wheels(macos, machine, minor):
    assert start.newest_python(macos, machine) == (3, minor)


def test_a_port_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert taken < start.free_port(taken) < taken + 10


def test_each_system_can_read_its_script():
    ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 7))
    for name in ("tranque-windows.bat", "release/Tranque.bat"):
        batch = (ROOT / name).read_bytes()
        assert batch.isascii()
        assert batch.count(b"\n") == batch.count(b"\r\n")
    without_python = subprocess.run(
        [ROOT / "tranque-mac.command"], env={"PATH": "/nowhere"}, capture_output=True, text=True
    )
    assert without_python.returncode == 1
    assert all(words in without_python.stdout for words in ("necesita Python", "needs Python"))
