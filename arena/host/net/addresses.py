"""This machine's addresses."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"


def is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


def loopback_addresses() -> list[str]:
    """With the host name's own, where that is a loopback one: several old bots connect to it."""
    addresses = [LOOPBACK, "::1"]
    with suppress(OSError, UnicodeError):
        addresses += filter(is_loopback, socket.gethostbyname_ex(socket.gethostname())[2])
    return list(dict.fromkeys(addresses))


def lan_addresses() -> list[str]:
    """IPv4, the likeliest first: the one on the default route, then any that a DHCP server gave out."""
    addresses = [
        entry.ip
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str) and not is_loopback(entry.ip)
    ]
    routed = _routed_address()
    return sorted(addresses, key=lambda address: (address != routed, ip_address(address).is_link_local))


def _routed_address() -> str:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket sends nothing. The address is one reserved for documentation.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return ""
