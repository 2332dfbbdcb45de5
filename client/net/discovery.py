"""Finding the halls on this network, and noticing when one has gone."""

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
from .handshake import Route, reach

# A hall that is killed or unplugged says no goodbye, so each is asked this often if it is there.
PROBE_SECONDS = 2
# Each of a hall's addresses has this lead on the next, so that the list shows the same one.
HEAD_START = 0.1


class Found(NamedTuple):
    title: str
    address: Address
    locked: bool


@asynccontextmanager
async def searching(changed: Callable[[], None]) -> AsyncGenerator[dict[str, Found]]:
    """The halls that answer, kept up to date. `changed` is called whenever they change."""
    halls: dict[str, Found] = {}
    answers: dict[IPVersion, dict[str, Found]] = {IPVersion.V6Only: {}, IPVersion.V4Only: {}}

    def merge() -> None:
        by_name = answers[IPVersion.V6Only] | answers[IPVersion.V4Only]
        halls.clear()
        halls.update({str(found.address): found for found in by_name.values()})
        changed()

    async with AsyncExitStack() as stack:
        # Apart, since not every system has a socket for both.
        for version, found in answers.items():
            with suppress(OSError, RuntimeError, Error):
                await stack.enter_async_context(_browsing(version, found, merge))
        yield halls


@asynccontextmanager
async def _browsing(
    version: IPVersion, halls: dict[str, Found], changed: Callable[[], None]
) -> AsyncGenerator[None]:
    watched: dict[str, asyncio.Task[None]] = {}
    network = AsyncZeroconf(ip_version=version)

    async def watch(name: str) -> None:
        with suppress(Error):  # not a name that a hall would have
            while True:
                info = AsyncServiceInfo(SERVICE, name)
                await info.async_request(network.zeroconf, 2000, DNSQuestionType.QM)
                if found := await _first_to_answer(info):
                    halls[name] = found
                else:
                    halls.pop(name, None)
                changed()
                await asyncio.sleep(PROBE_SECONDS)

    def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if old := watched.pop(name, None):
            old.cancel()
        if state_change is ServiceStateChange.Removed:
            halls.pop(name, None)
            changed()
        else:
            watched[name] = asyncio.create_task(watch(name))

    # Multicast answers reach us even where another program shares the port.
    browser = AsyncServiceBrowser(
        network.zeroconf, SERVICE, handlers=[heard], question_type=DNSQuestionType.QM
    )
    async with network, browser:
        try:
            yield
        finally:
            for task in watched.values():
                task.cancel()


async def _first_to_answer(info: AsyncServiceInfo) -> Found | None:
    """A host may have several addresses, of which only one is on our network."""
    hosts = sorted(info.parsed_scoped_addresses(), key=lambda host: (":" in host, host))
    encrypt = b"encrypted_only" in info.properties
    probes = [
        asyncio.create_task(_probe(Address(host, info.port or 0), encrypt, place * HEAD_START))
        for place, host in enumerate(hosts)
    ]
    try:
        for probe in asyncio.as_completed(probes):
            if found := await probe:
                return found
        return None
    finally:
        for probe in probes:
            probe.cancel()


async def _probe(address: Address, encrypt: bool, delay: float) -> Found | None:
    await asyncio.sleep(delay)
    with suppress(HallError, TimeoutError, LookupError):
        async with asyncio.timeout(PROBE_SECONDS):
            hall = await reach(replace(Route.to(address), encrypt=encrypt))
        await hall.stream.close()
        return Found(str(hall.about["title"]), address, bool(hall.about["locked"]))
    return None
