"""This machine's addresses that guests can reach, and announcing the hall on them."""

import ipaddress
import logging
import socket
import struct
import sys
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from hashlib import sha256

from ...language import tr
from ...protocol import SERVICE, VERSION
from ..hall import Hall

# JOINED

# By a part of an adapter's name, or on Windows of its description.
TUNNELS = ("tun", "wg", "wireguard", "tailscale", "zerotier", "tap-windows", "vpn")
VIRTUAL = (
    *("docker", "podman", "br-", "virbr", "lxc", "lxd", "veth", "bridge1"),
    *("vmnet", "vmware", "vbox", "virtualbox", "hyper-v", "wsl"),
)
# Set aside for examples, so only a default route leads there.
FAR_AWAY = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
GET_FLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
UP_AND_RUNNING = 0x41


def guest_addresses(bound: str) -> list[str]:
    """The addresses that a guest could type, the likeliest first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    import ifaddr

    usual = [_source_of_default_route(family) for family in FAR_AWAY]
    ranks: dict[str, tuple[bool, ...]] = {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            text = each.ip if isinstance(each.ip, str) else each.ip[0]
            ip = ipaddress.ip_address(text)
            # A link-local IPv6 address needs a zone, which is another on each guest's machine.
            unfit = ip.is_loopback or (ip.version == 6 and (":" not in bound or ip.is_link_local))
            if unfit or not (_is_running(adapter.name) and _can_bind(text)):
                continue
            names = f"{adapter.nice_name} {each.nice_name}".lower()
            # A VPN takes the default route, and yet the guests are on the network beneath it.
            tunnel = any(word in names for word in TUNNELS)
            virtual = any(word in names for word in VIRTUAL) and text not in usual
            ranks[text] = (tunnel, virtual, ip.is_link_local, ip.version == 6, text not in usual)
    return sorted(ranks, key=ranks.__getitem__) or ["127.0.0.1"]


def plain_address(peer: str) -> str:
    """A socket for both kinds calls an IPv4 guest ::ffff:192.168.1.20."""
    return peer.removeprefix("::ffff:") if "." in peer else peer


def _source_of_default_route(family: socket.AddressFamily) -> str | None:
    """Connecting a datagram socket only looks up the route: no packet is sent."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((FAR_AWAY[family], 9))
        return probe.getsockname()[0]
    return None


def _is_running(adapter: str) -> bool:
    """Not if it is switched off, or has no cable or signal. Windows tells by `_can_bind`."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, GET_FLAGS, struct.pack("16s24x", adapter.encode()))
            (flags,) = struct.unpack_from("16xH", answer)
            return flags & UP_AND_RUNNING == UP_AND_RUNNING
    return True


def _can_bind(address: str) -> bool:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


# JOINED

log = logging.getLogger(__name__)
# It would warn the host that its goodbye cannot reach a network that the machine has left.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


@asynccontextmanager
async def announcing(hall: Hall, at: list[str], port: int) -> AsyncGenerator[None]:
    """Announce the hall, and take that back at the end. A hall on loopback announces nothing."""
    at = [address for address in at if not ipaddress.ip_address(address).is_loopback]
    if not at:
        yield
        return
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    # A hall that was made from a copy of this one's folder has the same id.
    name = f"{hall.about['id']}-{sha256(str(sorted(at)).encode()).hexdigest()[:6]}"
    properties = {"id": hall.about["id"], "title": hall.about["title"], "protocol": str(VERSION)}
    if hall.settings.encrypted_only:
        properties["encrypted_only"] = "1"
    ipv6 = [address for address in at if ":" in address]
    ipv4 = [address for address in at if ":" not in address]
    async with AsyncExitStack() as stack:
        # Apart, since not every system has a socket for both.
        for interfaces in filter(None, (ipv4, ipv6)):
            info = ServiceInfo(
                SERVICE,
                f"{name}-{port}.{SERVICE}",
                port=port,
                parsed_addresses=[address.partition("%")[0] for address in at],
                server=f"cardhall-{name}.local.",
                properties=properties,
            )
            try:
                zeroconf = await stack.enter_async_context(AsyncZeroconf(interfaces=interfaces))
                # No other hall has this name, so there is no need to spend a second probing for it.
                await zeroconf.async_register_service(info, cooperating_responders=True)  # pyright: ignore[reportUnknownMemberType]
            except (OSError, RuntimeError, Error) as problem:
                warning = tr(
                    "The hall cannot announce itself ({problem}): guests must type its address",
                    problem=problem,
                )
                log.warning("%s", warning)
        yield
