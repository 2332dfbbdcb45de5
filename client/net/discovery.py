"""Finding the halls on this network, and noticing when one has gone."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ...protocol import SERVICE
from ..errors import HallError
from .address import Address
from .stream import Stream, dial_address

# A hall that is killed or unplugged says no goodbye, so each is asked this often if it is there.
PROBE_SECONDS = 2


class Found(NamedTuple):
    title: str
    address: Address
    locked: bool


@asynccontextmanager
async def searching(changed: Callable[[], None]) -> AsyncGenerator[dict[str, Found]]:
    """The halls that answer, kept up to date. `changed` is called whenever they change."""
    halls: dict[str, Found] = {}
    watched: dict[str, asyncio.Task[None]] = {}
    try:
        network = AsyncZeroconf()
    except (OSError, RuntimeError, Error):
        yield halls
        return

    async def watch(name: str) -> None:
        try:
            while True:
                info = AsyncServiceInfo(SERVICE, name)
                await info.async_request(network.zeroconf, 2000, DNSQuestionType.QM)
                places = [Address(host, info.port or 0) for host in info.parsed_addresses()]
                if found := await _first_to_answer(places):
                    halls[name] = found
                else:
                    halls.pop(name, None)
                changed()
                await asyncio.sleep(PROBE_SECONDS)
        except Error:  # not a name that a hall would have
            pass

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
            yield halls
        finally:
            for task in watched.values():
                task.cancel()


async def _first_to_answer(places: list[Address]) -> Found | None:
    """A host may have several addresses, of which only one is on our network."""
    probes = [asyncio.create_task(_probe(place)) for place in places]
    try:
        for probe in asyncio.as_completed(probes):
            if found := await probe:
                return found
        return None
    finally:
        for probe in probes:
            probe.cancel()


async def _probe(address: Address) -> Found | None:
    with suppress(HallError, TimeoutError, LookupError, TypeError):
        async with asyncio.timeout(PROBE_SECONDS):
            stream = Stream(await dial_address(address), lambda _: None)
            try:
                hall = (await stream.ask({"type": "about"}))["hall"]
            finally:
                await stream.close()
            return Found(str(hall["title"]), address, bool(hall["locked"]))
    return None
