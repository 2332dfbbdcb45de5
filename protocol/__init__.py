"""The wire protocol: bytes into messages and back. Nothing here knows a socket or the time."""

from ipaddress import ip_address

VERSION = 1
PORT = 2424
SERVICE = "_cardhall._tcp.local."


def is_loopback(host: str) -> bool:
    """Return whether an IP address or a host name can only mean this machine."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def plain_address(peer: str) -> str:
    """Strip the prefix that a dual-stack socket gives an IPv4 peer: ::ffff:192.168.1.20."""
    return peer.removeprefix("::ffff:") if "." in peer else peer
