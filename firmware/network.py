"""How other devices on the home network reach this machine."""

import socket

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to reach a phone first."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def own_names() -> set[str]:
    return {socket.gethostname().lower(), local_name()}


def local_name() -> str:
    return socket.gethostname().lower().split(".")[0] + ".local"
