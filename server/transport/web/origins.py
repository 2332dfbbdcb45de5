"""The page's own addresses, and telling them from those of another site that a guest has open."""

import ipaddress
import re
import socket

# Nobody can register a name under these, so no other site can point one at the hall.
PRIVATE_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Browsers open no page on these, which other protocols use. Most of those below 1024 are left out.
BLOCKED_PORTS = {
    *(21, 22, 23, 25, 53, 110, 143, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000),
    *(6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080),
}


def url_of(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/"


def own_names(bind: str) -> set[str]:
    """Without asking a name server, which can take seconds."""
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    at_home = [f"{short}.{domain}" for domain in PRIVATE_DOMAINS]
    return {"localhost", bind.lower(), machine, short, *at_home}


def is_own_host(host: str, names: set[str]) -> bool:
    if not (parts := _HOST.fullmatch(host.lower())):
        return False
    name = parts[1] or parts[2].removesuffix(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in names
    return True


def is_own_origin(origin: str, host: str) -> bool:
    return origin.lower().removesuffix(":80") == f"http://{host.lower()}".removesuffix(":80")
