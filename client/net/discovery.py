"""Finding the halls on this network by mDNS, and noticing when one has gone."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ...protocol import SERVICE
from ..errors import HallError
from .address import Address
from .endpoint import Endpoint
from .handshake import open_stream

# A hall that is killed or unplugged cannot withdraw its announcement, so we keep connecting to it.
PROBE_INTERVAL_SECONDS = 2
PROBE_TIMEOUT_SECONDS = 2
RESOLVE_TIMEOUT_MILLISECONDS = 2000
# A hall's addresses are tried this far apart, so that the same one answers first each time.
HEAD_START_SECONDS = 0.1


class FoundHall(NamedTuple):
    title: str
    address: Address
    locked: bool


@asynccontextmanager
async def discover_halls(on_change: Callable[[], None]) -> AsyncGenerator[dict[str, FoundHall]]:
    """Yield a dict of the halls that answer, by address. Call `on_change` after each update."""
    halls: dict[str, FoundHall] = {}
    by_version: dict[IPVersion, dict[str, FoundHall]] = {IPVersion.V6Only: {}, IPVersion.V4Only: {}}

    def merge() -> None:
        by_name = by_version[IPVersion.V6Only] | by_version[IPVersion.V4Only]
        halls.clear()
        halls.update({str(found.address): found for found in by_name.values()})
        on_change()

    async with AsyncExitStack() as stack:
        # One browser for each IP version, since not every system has dual-stack sockets.
        for version, found in by_version.items():
            with suppress(OSError, RuntimeError, Error):
                await stack.enter_async_context(_browse(version, found, merge))
        yield halls


@asynccontextmanager
async def _browse(
    version: IPVersion, halls: dict[str, FoundHall], on_change: Callable[[], None]
) -> AsyncGenerator[None]:
    """Keep `halls` up to date, by service name, with those announced over one IP version."""
    probe_tasks: dict[str, asyncio.Task[None]] = {}
    mdns = AsyncZeroconf(ip_version=version)

    async def keep_probing(name: str) -> None:
        with suppress(Error):  # zeroconf rejects a malformed service name
            while True:
                info = AsyncServiceInfo(SERVICE, name)
                await info.async_request(
                    mdns.zeroconf, RESOLVE_TIMEOUT_MILLISECONDS, DNSQuestionType.QM
                )
                if found := await _probe_all_addresses(info):
                    halls[name] = found
                else:
                    halls.pop(name, None)
                on_change()
                await asyncio.sleep(PROBE_INTERVAL_SECONDS)

    def on_announcement(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if old_task := probe_tasks.pop(name, None):
            old_task.cancel()
        if state_change is ServiceStateChange.Removed:
            halls.pop(name, None)
            on_change()
        else:
            probe_tasks[name] = asyncio.create_task(keep_probing(name))

    # Multicast answers reach us even where another program shares the port.
    browser = AsyncServiceBrowser(
        mdns.zeroconf, SERVICE, handlers=[on_announcement], question_type=DNSQuestionType.QM
    )
    async with mdns, browser:
        try:
            yield
        finally:
            for task in probe_tasks.values():
                task.cancel()


async def _probe_all_addresses(info: AsyncServiceInfo) -> FoundHall | None:
    """Return the hall at the first address that answers: only one may be on our network."""
    hosts = sorted(info.parsed_scoped_addresses(), key=lambda host: (":" in host, host))
    encrypt = b"encrypted_only" in info.properties
    port = info.port or 0
    probes = [
        asyncio.create_task(_probe(Address(host, port), encrypt, index * HEAD_START_SECONDS))
        for index, host in enumerate(hosts)
    ]
    try:
        for probe in asyncio.as_completed(probes):
            if found := await probe:
                return found
        return None
    finally:
        for probe in probes:
            probe.cancel()


async def _probe(address: Address, encrypt: bool, delay: float) -> FoundHall | None:
    await asyncio.sleep(delay)
    with suppress(HallError, TimeoutError, LookupError):
        async with asyncio.timeout(PROBE_TIMEOUT_SECONDS):
            hall = await open_stream(replace(Endpoint.to(address), encrypt=encrypt))
        await hall.stream.close()
        return FoundHall(str(hall.about["title"]), address, bool(hall.about["locked"]))
    return None
