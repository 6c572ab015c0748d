import shutil
import subprocess
from pathlib import Path

import pytest

from tranque.firmware.appliance import Calendar
from tranque.firmware.doctor import check_power, check_temperature

PI = Path(__file__).parents[2] / "firmware" / "pi"


def run(*words):
    if not shutil.which(words[0]):
        pytest.skip(f"{words[0]} is not installed")
    return subprocess.run(words, capture_output=True, text=True)


def test_shellcheck():
    assert run("shellcheck", PI / "install.sh", PI / "tranque").stdout == ""


def test_systemd_accepts_the_units(tmp_path):
    for unit in [*PI.glob("*.service"), *PI.glob("*.path")]:
        text = unit.read_text().replace("/opt/tranque/current/bin/python", "/bin/sh")
        (tmp_path / unit.name).write_text(text)
    checked = run("systemd-analyze", "verify", *tmp_path.iterdir())
    assert checked.returncode == 0
    assert "tranque" not in checked.stderr


def test_the_installer_refuses_what_it_does_not_know():
    refused = run("bash", PI / "install.sh", "--hotspot")
    assert (refused.returncode, "--hotspot COUNTRY" in refused.stderr) == (2, True)


def test_a_hot_and_underpowered_pi(tmp_path):
    files = {
        "thermal/thermal_zone0/temp": "81200",
        "hwmon/hwmon1/name": "rpi_volt",
        "hwmon/hwmon1/in0_lcrit_alarm": "1",
    }
    assert check_temperature(tmp_path).state == "unknown"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    findings = [check_temperature(tmp_path), *check_power(tmp_path)]
    assert [(one.check, one.state) for one in findings] == [
        ("temperature", "fix"),
        ("power", "fix"),
    ]
    assert findings[0].says.startswith("81 C. Fit a heat sink")


def test_a_phones_date_holds_until_the_network_has_one(tmp_path):
    calendar = Calendar(tmp_path / "synchronized")
    calendar.learn(4e9)
    assert calendar.now().year == 2096
    (tmp_path / "synchronized").touch()
    assert calendar.now().year < 2096
