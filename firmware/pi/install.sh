#!/usr/bin/env bash
# Install or upgrade Tranque on Raspberry Pi OS Bookworm or Trixie, 64-bit.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "$0")" && pwd)
PROGRAM=/opt/tranque
DATA=/var/lib/tranque
UNITS=(tranque.service tranque-shutdown.path tranque-shutdown.service)
CONNECTION=/etc/NetworkManager/system-connections/tranque-hotspot.nmconnection
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
INTERFACES=/sys/class/net
COMMAND=/usr/local/bin/tranque
START_SECONDS=90

usage() {
  cat <<'END'
Usage: sudo firmware/pi/install.sh [OPTION]

With no option: install, or upgrade. Scores, photos and keys are always kept.

  --hotspot COUNTRY  also make a Wi-Fi network, from the next boot. COUNTRY is a code such as DO
  --no-hotspot       only remove that network
  --uninstall        remove the program
END
}

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

systemd_runs() { [ -d /run/systemd/system ]; }

check_system() {
  local release
  # shellcheck source=/dev/null
  release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
  [[ $release =~ ^(bookworm|trixie)$ ]] ||
    fail "this needs Raspberry Pi OS Bookworm or Trixie, not '$release'."
  [[ $(dpkg --print-architecture) =~ ^(arm64|amd64)$ ]] ||
    fail "this needs the 64-bit system. Write the card again with it."
}

install_packages() {
  local packages=(python3-venv python3-numpy avahi-daemon ca-certificates)
  apt-get update -qq || fail "apt cannot reach the internet. Check the network and the date."
  if apt-cache show python3-picamera2 >/dev/null 2>&1; then
    packages+=(python3-picamera2)
  else
    echo "apt has no python3-picamera2 here, so only USB and network cameras will work."
  fi
  [ -z "$country" ] || packages+=(network-manager dnsmasq-base)
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

# Each version gets a new venv, so an upgrade that fails leaves the old one running.
install_program() {
  local venv scratch
  mkdir -p "$PROGRAM"
  venv=$(mktemp -d "$PROGRAM/venv-XXXXXX")
  scratch=$(mktemp -d)
  # shellcheck disable=SC2064 # the paths are meant to be fixed now
  trap "rm -rf '$venv' '$scratch'" EXIT
  chmod 755 "$venv"
  /usr/bin/python3 -m venv --system-site-packages "$venv"
  # apt's picamera2 is built for apt's numpy, and breaks with any other.
  /usr/bin/python3 -Ic 'import numpy; print(f"numpy=={numpy.__version__}")' >"$scratch/constraints"
  (cd "$HERE/../.." && cp -r --parents pyproject.toml README.md LICENSE \
    app datasets docs/guide firmware models scoring tranque vision "$scratch")
  echo "Installing Tranque. On a Pi this takes some minutes."
  "$venv/bin/pip" install --quiet --no-cache-dir --prefer-binary \
    --constraint "$scratch/constraints" "$scratch"
  "$venv/bin/python" -Ic 'import tranque.app.web.server.listen, tranque.vision.table_reader as e; e.TableReader()'
  trap - EXIT
  rm -rf "$scratch"
  stop_service
  ln -sfn "$venv" "$PROGRAM/current"
  find "$PROGRAM" -maxdepth 1 -name 'venv-*' ! -path "$venv" -exec rm -rf {} +
  install -m 755 "$HERE/tranque" "$COMMAND"
}

add_user() {
  id tranque >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin tranque
  usermod --append --groups video tranque
  install -d -m 700 -o tranque -g tranque "$DATA"
}

stop_service() {
  if systemd_runs && [ -e /etc/systemd/system/tranque.service ]; then
    systemctl stop tranque.service tranque-shutdown.path
  fi
}

start_service() {
  (cd "$HERE" && install -m 644 "${UNITS[@]}" /etc/systemd/system)
  systemctl enable --quiet tranque.service tranque-shutdown.path avahi-daemon.service
  if systemd_runs; then
    systemctl daemon-reload
    rm -f "$DATA/server.json"
    systemctl start avahi-daemon.service tranque.service tranque-shutdown.path
  fi
}

as_tranque() { runuser -u tranque -- "$@"; }

check_hotspot() {
  grep -qxF -- "$country" <(grep -o '^[A-Z][A-Z]' "$COUNTRIES") ||
    fail "'$country' is no country code. The Dominican Republic is DO, Puerto Rico PR, Cuba CU." \
      "Nothing was changed."
  compgen -G "$INTERFACES/*/wireless" >/dev/null ||
    fail "this machine has no Wi-Fi to make a network with. Nothing was changed."
}

# It is not switched on now, as that would cut off whoever is installing over Wi-Fi.
# The connection is written last: until then, a failure leaves the Pi on the Wi-Fi that it has.
add_hotspot() {
  local name password
  if command -v raspi-config >/dev/null; then
    raspi-config nonint do_wifi_country "$country" ||
      fail "raspi-config could not set the Wi-Fi country. No network was made."
  fi
  password=$(sed -n 's/^psk=//p' "$CONNECTION" 2>/dev/null || true)
  [ -n "$password" ] || password=$(/usr/bin/python3 -Ic \
    'import secrets; print("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12)))')
  name=Tranque-$(printf %s "$password" | sha256sum | cut -c1-4)
  printf '%s\n' "$name" "$password" | as_tranque tee "$DATA/hotspot.txt" >/dev/null
  leave_card >/dev/null
  echo "After a reboot the Pi leaves its Wi-Fi, and makes the network $name, password $password."
  install -D -m 600 /dev/stdin "$CONNECTION" <<END
[connection]
id=tranque-hotspot
type=wifi
autoconnect-priority=100

[wifi]
mode=ap
band=bg
ssid=$name

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# 1 disables protected management frames, with which phones cannot join a Pi.
pmf=1
psk=$password

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
END
}

remove_hotspot() { rm -f "$CONNECTION" "$DATA/hotspot.txt"; }

leave_card() {
  local owner=${SUDO_USER:-root} card drawing
  card=$(getent passwd "$owner" | cut -d: -f6)/tranque-card.svg
  drawing=$(cd / && "$COMMAND" card -)
  (umask 077 && printf '%s\n' "$drawing" | runuser -u "$owner" -- tee "$card" >/dev/null)
  echo "Print $card and keep it on the table: it holds table 1's key, which keeps score."
}

# The link has the service's https port, which it notes in server.json as it starts.
show_owners_key() {
  local waited=0
  while systemd_runs && [ ! -e "$DATA/server.json" ]; do
    if ((waited++ >= START_SECONDS)); then
      echo "Tranque has not started yet. To see why: journalctl -u tranque"
      break
    fi
    sleep 1
  done
  (cd / && "$COMMAND" key) || echo "The owner's key could not be shown."
  echo "To see the owner's key at any time: sudo tranque key"
}

uninstall() {
  stop_service
  systemctl disable --quiet tranque.service tranque-shutdown.path 2>/dev/null || true
  rm -rf "${UNITS[@]/#//etc/systemd/system/}" "$PROGRAM" "$COMMAND"
  remove_hotspot
  if systemd_runs; then systemctl daemon-reload; fi
  echo "Tranque is removed. Its scores stay in $DATA, and come back if it is installed again."
}

offer_hotspot() {
  if [ -t 0 ] && [ -z "$country" ] && [ ! -e "$PROGRAM/current" ]; then
    echo "No Wi-Fi where you play? The Pi can make its own."
    read -rp "For that, type your country (such as DO, PR, CU or US). Otherwise press Enter: " country
  fi
  country=${country^^}
  [ -z "$country" ] || check_hotspot
}

# Tests source this file for its functions.
[ "${BASH_SOURCE[0]}" = "$0" ] || return 0

country=
case "$#:${1:-}" in
  0: | 1:--uninstall | 1:--no-hotspot) ;;
  2:--hotspot) country=${2:-missing} ;;
  1:--help | 1:-h) usage && exit ;;
  *) usage >&2 && exit 2 ;;
esac
[ "$(id -u)" = 0 ] || fail "run it with sudo."

case "${1:-}" in
  --uninstall) uninstall ;;
  --no-hotspot)
    remove_hotspot
    echo "After a reboot the Pi joins the Wi-Fi that it knows."
    [ ! -e "$PROGRAM/current" ] || leave_card
    ;;
  *)
    check_system
    offer_hotspot
    install_packages
    add_user
    install_program
    leave_card # makes the keys, before the service can make others
    start_service
    [ -z "$country" ] || add_hotspot
    show_owners_key # after the hotspot, whose address the link then has
    echo "Tranque is at http://$(uname -n | cut -d. -f1).local:8000. To check it: sudo tranque doctor"
    ;;
esac
