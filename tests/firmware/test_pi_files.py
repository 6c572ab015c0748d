import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

import start
from tranque.app.store.files.keys import OWNER, Keys
from tranque.firmware.appliance import Calendar, hotspot_of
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


def test_what_the_installers_load_as_their_check_is_there():
    (on_a_pi,) = re.findall("'(import tranque.*)'", (PI / "install.sh").read_text())
    subprocess.run([sys.executable, "-c", f"{on_a_pi}; {start._LOADS}"], check=True)


def test_the_installer_refuses_what_it_does_not_know():
    refused = run("bash", PI / "install.sh", "--hotspot")
    assert (refused.returncode, "--hotspot COUNTRY" in refused.stderr) == (2, True)


def show_key(folder, command, sleep):
    """The installer's last step, while the service starts."""
    steps = f"""
        . "$1"; DATA=$2 COMMAND=stand_in START_SECONDS=3
        systemd_runs() {{ true; }}; stand_in() {{ {command}; }}; sleep() {{ {sleep}; }}
        show_owners_key"""
    return run("bash", "-c", steps, "test", PI / "install.sh", folder)


def test_the_installer_shows_the_owners_link_once_the_service_runs(tmp_path):
    data = tmp_path / "tranque"
    key = Keys(data).token(OWNER)
    # As the wrapper runs it under sudo: the data folder comes from the environment.
    assert "runuser -u tranque -- env XDG_DATA_HOME=/var/lib " in (PI / "tranque").read_text()
    command = f'XDG_DATA_HOME="{tmp_path}" "{sys.executable}" -m tranque.app "$@"'
    starts = """echo '{"https_port": 9443, "host": "mesa.test"}' >"$DATA/server.json" """
    said = show_key(data, command, starts).stdout
    assert re.search(rf"https://mesa.test:9443/\w+/{key}", said)
    assert "sudo tranque key" in said


def test_the_installer_says_so_if_the_service_never_starts(tmp_path):
    ran = show_key(tmp_path, "false", "true")
    assert ran.returncode == 0
    assert all(words in ran.stdout for words in ("journalctl", "could not", "sudo tranque key"))


def make_hotspot(folder, country, wifi=True, raspi_config="true", card="true"):
    """The installer's own steps, in a folder. Returns what it said, and its connection if any."""
    (folder / "countries").write_text("#code\tname\nDO\tDominican Republic\n")
    (folder / "wlan0" / ("wireless" if wifi else "other")).mkdir(parents=True)
    steps = f"""
        . "$1"; cd "$2"; DATA=. INTERFACES=. COUNTRIES=countries CONNECTION=connection country=$3
        as_tranque() {{ "$@"; }}; raspi-config() {{ {raspi_config}; }}; leave_card() {{ {card}; }}
        offer_hotspot; add_hotspot"""
    ran = run("bash", "-c", steps, "test", PI / "install.sh", folder, country)
    connection = folder / "connection"
    return ran.stdout + ran.stderr, connection.read_text() if connection.exists() else None


def test_the_hotspots_password_is_shown_and_phones_can_join(tmp_path):
    said, connection = make_hotspot(tmp_path, "do")
    settings, hotspot = ConfigParser(), hotspot_of(tmp_path)
    settings.read_string(connection)
    assert settings["wifi"]["ssid"] == hotspot.name
    assert settings["wifi-security"]["psk"] == hotspot.password
    assert settings["wifi-security"]["pmf"] == "1"
    assert f"{hotspot.name}, password {hotspot.password}" in said


@pytest.mark.parametrize(
    ("country", "fault", "says"),
    [
        ("RD", {}, "The Dominican Republic is DO"),
        ("D.", {}, "no country code"),
        ("DO", {"wifi": False}, "no Wi-Fi"),
        ("DO", {"raspi_config": "false"}, "could not set"),
        ("DO", {"card": "fail no card"}, "no card"),
    ],
)
def test_a_hotspot_that_fails_leaves_the_pi_on_its_wifi(tmp_path, country, fault, says):
    said, connection = make_hotspot(tmp_path, country, **fault)
    assert (says in said, connection) == (True, None)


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
