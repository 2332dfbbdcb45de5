"""A thousand of cardhall's own clients, at their tables by TLS, whose hall is killed."""

import asyncio
import resource
import subprocess
from contextlib import AsyncExitStack
from time import perf_counter

from processes import environment, free_port, running, scratch, serve_command, wait_for_port

from cardhall.client import Connection, connect

TABLES = 250
# Long enough for every client's pause between two tries to have grown to its longest.
AWAY_SECONDS = 5


async def seat_all(port: int, stack: AsyncExitStack) -> list[Connection]:
    players: list[Connection] = []
    for table in range(TABLES):
        entering = (connect(f"127.0.0.1:{port}", f"{table}-{seat}") for seat in range(4))
        owner, *others = [await stack.enter_async_context(each) for each in entering]
        code = await owner.create("quick-match")
        for other in others:
            await other.join(code)
        await owner.start()
        players += [owner, *others]
    assert all("fingerprint" in player.hall for player in players)
    return players


async def back_at_the_table(player: Connection) -> None:
    dropped = False
    async for push in player:
        dropped |= push["type"] == "link"
        if dropped and push["type"] == "state":
            return


async def seconds_until_all_are_back() -> float:
    port = free_port()
    async with AsyncExitStack() as stack:
        how = {"env": environment(stack.enter_context(scratch())), "stdout": subprocess.DEVNULL}
        with running(serve_command(port), **how) as hall:
            wait_for_port(port, hall)
            players = await seat_all(port, stack)
        await asyncio.sleep(AWAY_SECONDS)
        start = perf_counter()
        stack.enter_context(running(serve_command(port), **how))
        await asyncio.wait_for(asyncio.gather(*map(back_at_the_table, players)), 120)
        return perf_counter() - start


def measure() -> float:
    """From the command that opens the hall again. The clients share one process."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    return asyncio.run(seconds_until_all_are_back())
