"""Telling the local network where the hall is."""

import ipaddress
import logging
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

import ifaddr

from ...protocol import SERVICE, VERSION
from ...protocol.messages import HallInfo

log = logging.getLogger(__name__)
# Adapters of containers, virtual machines and tunnels, which guests cannot usually reach.
VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale", "vethernet")


def addresses(bound: str) -> list[str]:
    """The addresses that a guest could type, the likeliest first."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), ip.ip.startswith("169.254."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    if ":" in bound:
        return ["::1"]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])] or ["127.0.0.1"]


@asynccontextmanager
async def announcing(hall: HallInfo, at: list[str], port: int) -> AsyncGenerator[None]:
    """Announce the hall, and take that back at the end. A hall on loopback announces nothing."""
    at = [address for address in at if not ipaddress.ip_address(address).is_loopback]
    if not at:
        yield
        return
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    info = ServiceInfo(
        SERVICE,
        f"{hall['id']}-{port}.{SERVICE}",
        port=port,
        parsed_addresses=at,
        server=f"cardhall-{hall['id']}.local.",
        properties={"id": hall["id"], "title": hall["title"], "protocol": str(VERSION)},
    )
    try:
        zeroconf = AsyncZeroconf(interfaces=at)
    except (OSError, RuntimeError, Error) as problem:
        log.warning("The hall cannot announce itself (%s): guests must type its address", problem)
        yield
        return
    async with zeroconf:
        # The name holds the hall's own id, so there is no need to spend a second probing for it.
        await zeroconf.async_register_service(info, cooperating_responders=True)  # pyright: ignore[reportUnknownMemberType]
        yield
