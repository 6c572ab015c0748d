"""How other devices on the home network reach this machine."""

import re
import socket

import ifaddr

# By their names on Linux and macOS, and by their descriptions on Windows.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx", re.I
)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vbox|vm)|virtualbox|hyper-v", re.I)
_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation, so only the default route leads there


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to reach a phone first."""
    default = _default_route_address()
    found = [
        (
            bool(_TUNNEL.search(adapter.nice_name)),  # a VPN takes the default route
            ip.ip != default,
            bool(_VIRTUAL.search(adapter.nice_name)),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def _default_route_address() -> str | None:
    """Connecting a UDP socket only looks the route up. No packet is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unsent:
            unsent.connect(_NOWHERE)
            return str(unsent.getsockname()[0])
    except OSError:
        return None


def own_names() -> set[str]:
    return {socket.gethostname().lower(), local_name()}


def machine_name() -> str:
    return socket.gethostname().split(".")[0]


def local_name() -> str:
    return machine_name().lower() + ".local"
