"""Opening the host's page in this machine's browser."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE

from ...client.errors import HallError
from ...client.net.endpoint import Endpoint
from ...language import tr
from ..guests import passing_through

# In a process of its own, since browsers write to the terminal, and some do not return.
OPENER = "import sys, webbrowser; sys.exit(not webbrowser.open(input()))"
PATIENCE = 5  # seconds


async def host_link(endpoint: Endpoint) -> str:
    async with passing_through(endpoint) as hall:
        return (await hall.request("host_link"))["url"]


async def open_host_page(endpoint: Endpoint) -> str:
    """What went wrong, if anything. The link is a secret, so it is never part of that."""
    try:
        link = await host_link(endpoint)
    except HallError as problem:
        return problem.message
    # Without TERM, no browser that would take over the terminal is chosen.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    opener = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", "-c", OPENER),
        stdin=PIPE,
        stdout=DEVNULL,
        stderr=DEVNULL,
        env=environment,
        start_new_session=True,
    )
    try:
        await asyncio.wait_for(opener.communicate(link.encode()), PATIENCE)
    except TimeoutError:
        return ""
    if opener.returncode:
        return tr("No browser would open. cardhall manage --link prints the page's link.")
    return ""
