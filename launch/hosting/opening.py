"""Opening a hall for the network, with its page and its SSH server."""

import asyncio
import gc
import logging
import os
import secrets
import shlex
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import click

from ... import client
from ...client.errors import HallError
from ...client.net.endpoint import Endpoint
from ...language import tr
from ...protocol.text import strip_controls
from ...server.meets import archive
from ...server.players import host_key
from ...server.serve import OpenHall
from ...server.settings import Settings
from ...server.storage.database import StorageError
from ..halls import open_local_hall
from ..home import hall_folder
from ..options import HostingOptions
from ..processes.child import Restarts, child_process
from ..processes.messages import Failed, Faulted, Listening, Logged, OpenDoor, Way
from ..processes.parent import endpoint_by
from ..remote import connect_briefly, is_loopback
from .invitation import Invitation

# JOINED

# In a process of its own, since browsers write to the terminal, and some do not return.
OPENER = "import sys, webbrowser; sys.exit(not webbrowser.open(input()))"
PATIENCE = 5  # seconds


async def host_link(endpoint: Endpoint) -> str:
    async with connect_briefly(endpoint) as hall:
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


# JOINED

log = logging.getLogger(__name__)


@asynccontextmanager
async def ssh_door_kept(orders: OpenDoor) -> AsyncGenerator[int]:
    """Gives the door's port. If it cannot be opened the first time, that is an error."""
    listening = asyncio.get_running_loop().create_future()
    keeping = asyncio.create_task(_keep(orders, listening))
    try:
        await asyncio.wait([listening, keeping], return_when=asyncio.FIRST_COMPLETED)
        if keeping.done():
            raise click.ClickException(keeping.result())
        yield orders.port
    finally:
        keeping.cancel()
        await asyncio.wait([keeping])


async def _keep(orders: OpenDoor, listening: asyncio.Future[None]) -> str:
    restarts = Restarts()
    while True:
        why = await _one_life(orders, listening)
        if not listening.done():
            return why or tr("The SSH door did not start: try again, or leave out --ssh-port.")
        pause = restarts.next_pause()
        log.warning("The SSH door has stopped, and opens again in %g s. %s", pause, why)
        await asyncio.sleep(pause)


async def _one_life(orders: OpenDoor, listening: asyncio.Future[None]) -> str:
    """Why it ended, if it could say."""
    async with child_process() as child:
        child.send(orders)
        while message := await child.receive():
            match message:
                case Listening(port) if not listening.done():
                    orders.port = port  # guests have been told this one
                    listening.set_result(None)
                case Listening():
                    log.info("The SSH door is open again")
                case Logged(text):
                    log.warning("%s", text)
                case Failed(sentence) | Faulted(sentence):
                    return sentence
                case _:
                    pass
    return ""


# JOINED

LONGEST_TITLE = 40
PAGE = Path(client.__file__).with_name("web")


class Hosted(NamedTuple):
    hall: OpenHall
    way: Way
    invitation: Invitation
    folder: Path

    def host_key(self) -> str | None:
        """As it is now. None if it could not be sent safely, even from here."""
        safe = self.way.encrypt or is_loopback(self.way.host)
        return host_key.read(self.folder) if safe else None


@asynccontextmanager
async def hosted(hosting: HostingOptions, title: str) -> AsyncGenerator[Hosted]:
    settings = _settings(hosting, title)
    folder = hosting.data or hall_folder()
    async with AsyncExitStack() as stack:
        # The SSH door closes last, so that its guests see the hall's goodbye.
        doors = await stack.enter_async_context(AsyncExitStack())
        hall = await stack.enter_async_context(
            open_local_hall(
                settings, folder, hosting.bind, hosting.port, hosting.discovery, private=False
            )
        )
        way = Way(hall.own_address, hall.port, encrypt=hosting.encrypted_only)
        ssh_port = hosting.ssh_port
        if ssh_port is not None and settings.door_secret:
            orders = OpenDoor(way, settings.door_secret, hosting.bind, ssh_port, str(folder))
            ssh_port = await doors.enter_async_context(ssh_door_kept(orders))
        invitation = Invitation(hall, ssh_port)
        stack.callback(asyncio.create_task(invitation.advise_if_nobody_comes()).cancel)
        gc.freeze()  # or a full collection would go through all that is loaded, while tables wait
        stack.callback(gc.unfreeze)
        # The host's key is sent unencrypted only on loopback.
        encrypt = way.encrypt or bool(hall.fingerprint and not is_loopback(way.host))
        opened_hall = Hosted(hall, Way(way.host, way.port, encrypt), invitation, folder)
        if hosting.open_page:
            stack.callback(asyncio.create_task(_open_page(opened_hall)).cancel)
        yield opened_hall


async def _open_page(hall: Hosted) -> None:
    endpoint = endpoint_by(hall.way)
    endpoint.host_key = hall.host_key()
    if problem := await open_host_page(endpoint):
        hall.invitation.tell(problem)


def _settings(hosting: HostingOptions, title: str) -> Settings:
    if hosting.open_page and (hosting.no_page or hosting.encrypted_only):
        raise click.UsageError(tr("This hall serves no page: leave out --open."))
    title = strip_controls(hosting.title or "").strip() or strip_controls(title)[:LONGEST_TITLE]
    if len(title) > LONGEST_TITLE:
        problem = tr("A title may have {most} characters: shorten it.", most=LONGEST_TITLE)
        raise click.UsageError(problem)
    return Settings(
        title=title,
        password=hosting.password,
        grace=hosting.grace,
        chat=not hosting.no_chat,
        seed=hosting.seed,
        encrypted_only=hosting.encrypted_only,
        page=None if hosting.no_page else PAGE,
        door_secret=None if hosting.ssh_port is None else secrets.token_hex(32),
    )


# JOINED


def parting_words(data: Path | None, since: float) -> str:
    with suppress(StorageError):
        for meet in archive.meets(data or hall_folder()):
            where = f" --data {shlex.quote(str(data))}" if data else ""
            command = f"cardhall report {meet['id']}{where} --output marks.xlsx"
            if meet["started"] and meet["status"] != "over":
                return tr(
                    "{meet} waits until the hall is back. Its marks so far:  {command}",
                    meet=meet["meet"],
                    command=command,
                )
            if meet["started"] and (meet["ended"] or 0) >= since:
                return tr("For the marks:  {command}", command=command)
    return ""
