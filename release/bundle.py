"""`make bundle`: one ZIP for Windows, with Python and every package. It builds on any system.

Python is conda-forge's, which comes with the Visual C++ runtime that ONNX Runtime needs.
uv chooses the wheels, as pip would go by this system's environment markers.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ZIP = ROOT / "dist" / f"Tranque-{PROJECT['version']}-windows.zip"
PYTHON = "3.13"
# Explorer extracts no path over 259 characters. This leaves 110 for the folder that it is put in.
LONGEST_PATH = 149

# Explorer extracts a few dozen files a second, so what never runs is left out.
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "tests", "*.pyi", "*.pdb", "*.lib", "*.h", "*.pxd", "*.pyx"),
    *("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "venv", "site-packages"),
    *("_test*.pyd", "_tkinter.pyd", "tcl86*.dll", "tk86*.dll"),
)
_COMMAND = '@"%~dp0python.exe" -X utf8 -m tranque.app %*\r\n'


def add_python(folder: Path, scratch: Path) -> list[str]:
    """Gives its parts' names and versions."""
    prefix = scratch / "conda"
    subprocess.run(
        [
            *("micromamba", "create", "--yes", "--quiet", "--prefix", prefix),
            *("--platform", "win-64", "--override-channels", "--channel", "conda-forge"),
            f"python={PYTHON}",
        ],
        check=True,
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
    )
    for name in ("DLLs", "Lib"):
        shutil.copytree(prefix / name, folder / name, ignore=_UNUSED)
    # Beside python.exe, Windows finds the libraries with nothing on PATH.
    programs = [prefix / "python.exe", *prefix.glob("*.dll"), *prefix.glob("Library/bin/*.dll")]
    for program in programs:
        if not _UNUSED(prefix, [program.name]):
            shutil.copy(program, folder)
    # With this file it ignores any other Python's variables and registry keys.
    paths = ["DLLs", "Lib", "Lib\\site-packages", "import site", ""]
    (folder / f"python{PYTHON.replace('.', '')}._pth").write_text("\n".join(paths))
    (folder / "tranque.bat").write_bytes(_COMMAND.encode())
    parts = [json.loads(path.read_bytes()) for path in sorted(prefix.glob("conda-meta/*.json"))]
    for part in parts:
        if (licences := Path(part["extracted_package_dir"], "info", "licenses")).exists():
            shutil.copytree(licences, folder / "licenses" / part["name"])
    return [f"{part['name']} {part['version']}" for part in parts]


def add_packages(folder: Path, scratch: Path) -> list[str]:
    """Gives their names and versions."""
    wheels, packages = scratch / "wheels", scratch / "packages"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    # By way of a source archive, so that nothing stale in build/ gets in.
    subprocess.run([*uv, "build", "--python", sys.executable, "-o", wheels, ROOT], check=True)
    (wheel,) = wheels.glob("*.whl")
    subprocess.run(
        [
            *(*uv, "pip", "install", "--python", sys.executable, "--target", str(packages)),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
            *("--only-binary", ":all:", f"tranque[hall] @ {wheel.as_uri()}"),
        ],
        check=True,
    )
    # These are for the system that builds, and name its folders.
    shutil.rmtree(packages / "bin")
    for name in ("direct_url.json", "uv_cache.json"):
        for path in packages.glob(f"*.dist-info/{name}"):
            path.unlink()
    shutil.copytree(packages, folder, ignore=_UNUSED)
    return sorted(path.stem.replace("-", " ") for path in packages.glob("*.dist-info"))


def files_of(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        name = path.relative_to(folder).as_posix()
        if len(name) > LONGEST_PATH:
            sys.exit(f"Windows could not extract {name}: its path is too long.")
        yield path, name


def build() -> None:
    """The files lie at the top of the ZIP, as Explorer makes a folder for them."""
    if not shutil.which("micromamba"):
        sys.exit("make bundle needs micromamba: https://mamba.readthedocs.io")
    with tempfile.TemporaryDirectory() as name:
        scratch, folder = Path(name), Path(name, "Tranque")
        python = folder / "python"
        parts = add_python(python, scratch)
        parts += add_packages(python / "Lib" / "site-packages", scratch)
        (python / "versions.txt").write_text("\n".join([*parts, ""]))
        shutil.copy(ROOT / "start.py", python)
        shutil.copy(ROOT / "release" / "Tranque.bat", folder)
        shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
        files = list(files_of(folder))
        with zipfile.ZipFile(
            scratch / ZIP.name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as packed:
            for path, inside in files:
                packed.write(path, inside)
        ZIP.parent.mkdir(exist_ok=True)
        shutil.move(scratch / ZIP.name, ZIP)
    print(f"{ZIP}: {len(files)} files, {ZIP.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    build()
