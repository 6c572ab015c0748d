import ipaddress

from tranque.firmware.network import lan_addresses, own_names
from tranque.firmware.uptime import Uptime


def test_uptime_compares_only_within_one_boot():
    seconds = [100.0]
    uptime = Uptime(lambda: seconds[0], boot="second")
    seconds[0] = 130
    assert (uptime.since("second", 40), uptime.since("first", 9000)) == (90, 30)


def test_the_addresses_for_phones_leave_out_loopback():
    assert not any(ipaddress.ip_address(address).is_loopback for address in lan_addresses())
    assert any(name.endswith(".local") for name in own_names())
