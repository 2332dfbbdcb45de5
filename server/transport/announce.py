"""Telling the local network where the hall is."""

import ipaddress
import logging
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from hashlib import sha256

from ...language import tr
from ...protocol import SERVICE, VERSION
from ..hall import Hall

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
