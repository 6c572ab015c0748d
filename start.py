"""Start Tranque from this folder, installing it the first time. Arguments go to `tranque serve`.

In the ZIP for Windows it lies beside a Python that has everything, and installs nothing.
It must run on old Pythons too, so as to say that they are too old.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv-start"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
INSTALLED = VENV / "installed.txt"
BUNDLED = HERE / "python.exe"
SOURCES = ("tranque", "app", "datasets", "docs/guide", "firmware", "models", "scoring", "vision")
OLDEST, ADVISED = (3, 11), (3, 13)
_LOADS = "import tranque.app.web.server.listen, tranque.vision.table_reader as t; t.TableReader()"
# Releases that have installers, which the later ones of a series lack.
_PYTHON_PAGES = {
    (3, 12): "https://www.python.org/downloads/release/python-31210/",
    (3, 13): "https://www.python.org/downloads/release/python-3139/",
}

_GET_PYTHON = (
    "Instala Python {wanted} desde {link} (en Windows, el de «64-bit»), y vuelve"
    " a abrir Tranque. No hace falta quitar el que tienes.",
    "Install Python {wanted} from {link} (on Windows, the “64-bit” one), and start"
    " Tranque again. The one that you have can stay.",
)
_UNFIT = (
    "Tranque no funciona con este Python ({found}). " + _GET_PYTHON[0],
    "Tranque does not run on this Python ({found}). " + _GET_PYTHON[1],
)
_MAYBE_TOO_NEW = (
    "Si hay internet, este Python ({found}) es demasiado nuevo para Tranque. " + _GET_PYTHON[0],
    "If the internet works, this Python ({found}) is too new for Tranque. " + _GET_PYTHON[1],
)
_INSTALLING = (
    "Instalando Tranque. Solo esta vez necesita internet y unos minutos.",
    "Installing Tranque. Only this time, it needs the internet and a few minutes.",
)
_NO_VENV = (
    "No se pudo preparar {folder}. Pon Tranque en una carpeta tuya, como Documentos. En Debian o"
    " Ubuntu, instala python3-venv.",
    "{folder} could not be set up. Put Tranque in a folder of your own, such as Documents. On"
    " Debian or Ubuntu, install python3-venv.",
)
_NOT_INSTALLED = (
    "No se pudo instalar; la causa está arriba. Revisa el internet y que haya 1 GB libre, y vuelve"
    " a abrir Tranque. Un Mac necesita macOS 12 o posterior.",
    "The install failed; the cause is above. Check the internet and that 1 GB is free, and start"
    " Tranque again. A Mac needs macOS 12 or later.",
)
_DOES_NOT_LOAD = (
    "Tranque se instaló, pero no carga; la causa está arriba. Si menciona una DLL, instala"
    " Visual C++ de Microsoft: {link}",
    "Tranque is installed, but does not load; the cause is above. If it names a DLL, install"
    " Microsoft's Visual C++: {link}",
)
_STARTING = (
    "Tranque se abre en el navegador. Deja esta ventana abierta mientras juegan. Si el sistema"
    " pregunta, permite las conexiones: así llegan los teléfonos.",
    "Tranque opens in the browser. Leave this window open while you play. If the system asks,"
    " allow connections: that is how the phones get in.",
)


def say(message: tuple[str, str], **values: object) -> None:
    print("\n" + "\n".join(message).format(**values) + "\n", flush=True)


def succeeds(*command: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else None
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False


def newest_python(macos: str, machine: str) -> tuple[int, int]:
    """The last that ONNX Runtime is known to have a wheel for. `macos` is empty elsewhere."""
    release = int(macos.split(".")[0]) if macos else None
    if release and release < 13:
        return 3, 12
    return (3, 13) if release and (release < 14 or machine == "x86_64") else (3, 14)


def has_wheels(build: str) -> bool:
    """Windows on Arm runs the Intel build, as some packages have no other."""
    return build not in ("win32", "win-arm64")


def another_python(newest: tuple[int, int]) -> list[str] | None:
    asks = "import sysconfig; print(sysconfig.get_platform())"
    for minor in range(newest[1], OLDEST[1] - 1, -1):
        command = ["py", f"-3.{minor}"] if sys.platform == "win32" else [f"python3.{minor}"]
        try:
            build = subprocess.check_output(
                [*command, "-c", asks], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        except (OSError, subprocess.CalledProcessError):
            continue
        if has_wheels(build.decode().strip()):
            return command
    return None


def make_venv(newest: tuple[int, int]) -> bool:
    version, python = sys.version_info[:2], [sys.executable]
    usable = version >= OLDEST and has_wheels(sysconfig.get_platform())
    if not usable or version > newest:
        other = another_python(newest)
        if not (other or usable):
            say(_UNFIT, **pythons(newest))
            return False
        python = other or python  # wheels for a newer one may have come out since
    say(_INSTALLING)
    if not succeeds(*python, "-m", "venv", "--clear", str(VENV)):
        say(_NO_VENV, folder=VENV)
        return False
    return True


def pythons(newest: tuple[int, int]) -> dict[str, str]:
    found = f"{platform.python_version()}, {sysconfig.get_platform()}"
    wanted = min(newest, ADVISED)
    return {"found": found, "wanted": "{}.{}".format(*wanted), "link": _PYTHON_PAGES[wanted]}


def install(newest: tuple[int, int]) -> bool:
    """Where all the packages are there already, as after moving the folder, it works offline.

    It installs a copy. An editable install needs a .pth file, which Python skips once iCloud has
    marked it as hidden.
    """
    shutil.rmtree(HERE / "build" / "lib", ignore_errors=True)  # it may hold older files
    pip = [PYTHON, "-I", "-m", "pip", "install", "--disable-pip-version-check"]
    pip += ["--only-binary=:all:", "--no-compile"]
    tranque = ["--no-build-isolation", f"{HERE}[hall]"]
    if not (succeeds(*pip, "setuptools>=77") and succeeds(*pip, *tranque)):
        say(_NOT_INSTALLED)
        if succeeds(PYTHON, "-I", "-c", f"import sys; sys.exit(sys.version_info[:2] <= {newest})"):
            say(_MAYBE_TOO_NEW, **pythons(newest))
        return False
    if not succeeds(PYTHON, "-I", "-c", _LOADS):
        say(_DOES_NOT_LOAD, link="https://aka.ms/vs/17/release/vc_redist.x64.exe")
        return False
    return True


def free_port(first: int = 8000) -> int:
    """A double-click cannot give --port, so one that another program holds is passed over."""
    for port in range(first, first + 10):
        with contextlib.suppress(OSError), socket.socket() as probe:
            if sys.platform != "win32":  # as the server does, for a port that it has just left
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(("", port))
            return port
    return first


def fingerprint() -> bytes:
    """Of this folder's place and of what is installed from it."""
    digest = hashlib.sha256(os.fsencode(HERE) + (HERE / "pyproject.toml").read_bytes())
    for path in sorted(path for name in SOURCES for path in (HERE / name).rglob("[!.]*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest().encode()


def is_installed() -> bool:
    """It installs first, if it must."""
    wanted = fingerprint()
    # A venv stops working when the Python that made it is removed.
    works = INSTALLED.exists() and succeeds(PYTHON, "-I", "-c", "", quietly=True)
    if not works or INSTALLED.read_bytes() != wanted:
        newest = newest_python(platform.mac_ver()[0], platform.machine())
        if not ((works or make_venv(newest)) and install(newest)):
            return False
        INSTALLED.write_bytes(wanted)
    return True


def serve(python: str, arguments: list[str]) -> int:
    """With `worker CODE` it follows tables for another laptop instead."""
    command = [python, "-I", "-X", "utf8", "-m", "tranque.app"]
    if arguments[:1] != ["worker"]:
        command += ["serve", "--open", "--port", str(free_port())]  # a later --port wins
    command += arguments
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # the server gets Ctrl+C too, and stops
        return subprocess.call(command)
    return os.execv(python, command)


def main() -> int:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    if not (BUNDLED.exists() or is_installed()):
        return 1
    say(_STARTING)
    return serve(str(BUNDLED) if BUNDLED.exists() else PYTHON, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
