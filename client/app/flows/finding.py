"""Choosing a hall on this network, or typing its address."""

import asyncio
from collections.abc import Callable

from ....language import Phrase, tr
from ...errors import HallError
from ...net.address import Address, read_address
from ..frontend import Choice, Frontend, Menu

SEARCH_SECONDS = 3
NONE_FOUND = Phrase(
    "No hall was found. A firewall on either machine can hide it, and so can a guest or school"
    " network. Type the address that the host's screen shows."
)


async def find_hall(frontend: Frontend, discovery: bool) -> Address | None:
    if not discovery:
        return await _ask_address(frontend, tr("Searching the network is turned off."))
    frontend.wait(tr("Looking for halls on this network…"))
    from ...net.discovery import searching

    async with searching(frontend.changed) as halls:

        def choices() -> list[Choice]:
            found = [
                Choice(str(address), title, address, _note(address, locked))
                for title, address, locked in halls.values()
            ]
            return [*found, Choice("address", tr("Type an address"), ...)]

        for _ in range(SEARCH_SECONDS * 20):
            if not halls:
                await asyncio.sleep(0.05)
        # The question gives way when a hall turns up, and the list when the last has gone.
        while True:
            if not halls:
                address = await _ask_address(frontend, str(NONE_FOUND), until=lambda: bool(halls))
                if address or not halls:
                    return address
            chosen = await frontend.choose(
                Menu(tr("Halls found"), choices, until=lambda: not halls)
            )
            if chosen is ...:
                if address := await _ask_address(frontend, ""):
                    return address
            elif chosen or halls:
                return chosen


def _note(address: Address, locked: bool) -> str:
    return tr("{address}, locked", address=address) if locked else str(address)


async def _ask_address(
    frontend: Frontend, problem: str, until: Callable[[], bool] = bool
) -> Address | None:
    while text := await frontend.ask(tr("The hall's address:"), "", problem, until=until):
        try:
            return read_address(text)
        except HallError as refusal:
            problem = refusal.message
    return None
