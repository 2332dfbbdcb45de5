"""`cardhall serve` and `cardhall host`: a hall for the network."""

import asyncio
import gc
import signal
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING

import click

from ...client.errors import Quit
from ...client.net.address import Address
from ...language import listing, tr, tr_count
from ...protocol.text import harmless
from ...server.serve import CannotListen, OpenHall, listen_on
from ...server.settings import Settings
from ..flags import Hosting
from ..halls import endpoint_of, opened, seated_in
from ..home import hall_folder
from .log import log_to_stdout

if TYPE_CHECKING:
    from ...client.app.frontend import Frontend

LONGEST_TITLE = 40


@asynccontextmanager
async def hosted(hosting: Hosting, title: str) -> AsyncGenerator[tuple[OpenHall, list[str]]]:
    """The open hall, and the lines that tell guests how to come in."""
    title = harmless(hosting.title or "").strip() or title
    if len(title) > LONGEST_TITLE:
        raise click.UsageError(
            tr("A title may have {most} characters: shorten it.", most=LONGEST_TITLE)
        )
    settings = Settings(title, hosting.password, hosting.grace, not hosting.no_chat, hosting.seed)
    folder = hosting.data or hall_folder()
    async with AsyncExitStack() as stack:
        # The SSH door closes last, so that its guests see the hall's goodbye.
        doors = await stack.enter_async_context(AsyncExitStack())
        hall = await stack.enter_async_context(
            opened(settings, folder, hosting.bind, hosting.port, hosting.discovery)
        )
        first, *others = hall.addresses
        lines = [tr("Guests type:  cardhall join {address}", address=Address(first, hall.port))]
        if hosting.ssh_port is not None:
            port = await _open_ssh_door(doors, hall, hosting)
            lines.append(tr("Without cardhall:  ssh -p {port} NAME@{host}", port=port, host=first))
        if others:
            lines.append(tr("This machine is also {addresses}.", addresses=listing(others[:3])))
        yield hall, lines


async def serve_hall(hosting: Hosting) -> None:
    with log_to_stdout() as release:
        async with hosted(hosting, "cardhall") as (hall, invitation):
            opening = tr(
                "The hall is open on {host}:{port}. Ctrl-C closes it.",
                host=hall.addresses[0],
                port=hall.port,
            )
            print(opening, *invitation, sep="\n", flush=True)
            release()
            # A full collection stops a large hall for a tenth of a second, and play makes no
            # cycles for it to find.
            gc.freeze()
            gc.set_threshold(20_000)
            await asyncio.Event().wait()


async def host_hall(frontend: "Frontend", name: str | None, hosting: Hosting) -> None:
    from ...client.app.flows import lobby
    from ...client.app.session import Session
    from ..names import own_name

    name = await own_name(frontend, name)
    frontend.wait(tr("Opening the hall…"))
    async with (
        hosted(hosting, tr("{name}'s hall", name=name)) as (hall, invitation),
        Session(endpoint_of(hall, hosting.password), frontend.symbols, frontend.changed) as session,
    ):
        session.invitation = invitation
        frontend.banner = f"cardhall join {Address(hall.addresses[0], hall.port)}"
        await lobby.come_in(frontend, session, name)
        while True:
            with suppress(Quit):
                await lobby.stay(frontend, session)
            if await _may_close(frontend, hall, session.hall.player):
                return


async def _may_close(frontend: "Frontend", hall: OpenHall, host: str) -> bool:
    def others() -> list[str]:
        return [name for player, name in seated_in(hall).items() if player != host]

    if not (names := others()):
        return True
    if not frontend.deaf:
        if len(names) == 1:
            question = tr("{name} is still playing. Close the hall?", name=names[0])
        else:
            question = tr_count(
                "{count} other is still playing. Close the hall?",
                "{count} others are still playing. Close the hall?",
                len(names),
            )
        try:
            return await frontend.confirm(
                question, tr("Close it: games wait until it is back"), tr("Keep it open")
            )
        except Quit:
            if not frontend.deaf:
                raise
    frontend.wait(tr("The input has ended. The hall stays open until the others have left."))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # nothing is left to ask
    while others():
        await asyncio.sleep(0.5)
    return True


async def _open_ssh_door(stack: AsyncExitStack, hall: OpenHall, hosting: Hosting) -> int:
    try:
        from ...client.frontends.ssh.door import ssh_door
    except ImportError:
        problem = tr("The SSH door needs asyncssh: pip install asyncssh, or leave out --ssh-port.")
        raise click.ClickException(problem) from None
    try:
        listener = stack.enter_context(listen_on(hosting.bind, hosting.ssh_port or 0, "--ssh-port"))
        port = listener.getsockname()[1]
        folder = hosting.data or hall_folder()
        await stack.enter_async_context(ssh_door(listener, folder, hall.door.let_in))
    except CannotListen as problem:
        raise click.ClickException(str(problem)) from None
    return port
