import ipaddress
from contextlib import nullcontext
from types import SimpleNamespace

import ifaddr
import pytest

from tranque.firmware.network import lan_addresses, own_names
from tranque.firmware.uptime import Uptime


def test_uptime_compares_only_within_one_boot():
    seconds = [100.0]
    uptime = Uptime(lambda: seconds[0], boot="second")
    seconds[0] = 130
    assert (uptime.since("second", 40), uptime.since("first", 9000)) == (90, 30)


def test_a_laptops_boot_outlasts_a_restart_of_tranque(monkeypatch, tmp_path):
    def boot(date, running):
        clock = SimpleNamespace(time=lambda: date, monotonic=lambda: running)
        monkeypatch.setattr("tranque.firmware.uptime.time", clock)
        return Uptime().boot

    monkeypatch.setattr("tranque.firmware.uptime.Path", lambda _: tmp_path / "no boot id")
    assert boot(6000, 600) == boot(6901, 1500) != boot(9000, 40)


@pytest.fixture
def default_route(monkeypatch):
    """Sets the address that the route leaves from. The socket has no way to send."""

    def set_to(address):
        def connect(_):
            if not address:
                raise OSError("Network is unreachable")

        unsent = SimpleNamespace(connect=connect, getsockname=lambda: (address, 50000))
        monkeypatch.setattr("socket.socket", lambda *_: nullcontext(unsent))

    return set_to


@pytest.mark.parametrize(
    ("other", "address", "default"),
    [
        ("Ethernet 2", "192.168.56.1", "10.0.0.7"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", None),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", None),
        ("bridge100", "192.168.64.1", None),
        ("utun4", "10.8.0.2", "10.8.0.2"),
        ("WireGuard Tunnel", "10.0.0.2", "10.0.0.2"),
    ],
)
def test_the_wifi_comes_first(monkeypatch, default_route, other, address, default):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in ((other, address), ("Intel(R) Wi-Fi 6 AX201", "10.0.0.7"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    default_route(default)
    assert lan_addresses() == ["10.0.0.7", address]


def test_the_addresses_for_phones_leave_out_loopback(monkeypatch):
    monkeypatch.setattr("tranque.firmware.network._default_route_address", lambda: "127.0.0.1")
    assert not any(ipaddress.ip_address(address).is_loopback for address in lan_addresses())
    assert any(name.endswith(".local") for name in own_names())
