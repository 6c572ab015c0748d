"""The wheel, installed and used away from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from harness.pictures import DOMINO, table_jpeg

ROOT = Path(__file__).parents[1]
PACKAGES = ("app", "datasets", "firmware", "models", "scoring", "vision")


def test_the_wheel_is_whole_and_scores_a_photo_without_torch(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    wanted = {
        f"tranque/{path.relative_to(source).as_posix()}"
        for path in source.rglob("*")
        if path.is_file() and path.parent.name != "pi"  # the installer runs from a checkout
    }
    own = shutil.ignore_patterns("__pycache__", *PACKAGES)
    shutil.copytree(ROOT / "tranque", source / "tranque", ignore=own)
    wanted |= {f"tranque/{path.name}" for path in (source / "tranque").iterdir()}
    guide = shutil.copytree(ROOT / "docs/guide", source / "docs/guide")
    wanted |= {f"tranque/app/guide/{path.parent.name}/{path.name}" for path in guide.glob("*/*")}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("tranque/")} == wanted
        wheel.extractall(installed)

    (tmp_path / "mesa.jpg").write_bytes(table_jpeg(DOMINO))
    # -S leaves out the editable install's hook, so only the wheel can supply the package.
    paths = [str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    program = f"import sys; sys.path += {paths!r}; sys.modules['torch'] = None; "
    program += "from tranque.app.web.routes.help import get_help; "
    program += "assert b'Si no conecta' in get_help('es').body; "
    program += "import tranque.app.__main__"
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", program, "score", "mesa.jpg", "--json"], cwd=tmp_path
    )
    assert json.loads(output)["points"] == 36
