"""Opening a hall for the network, with all of its doors."""

import asyncio
import gc
import secrets
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import click

from ... import client
from ...language import tr
from ...protocol.text import harmless
from ...server.players import host_key
from ...server.serve import OpenHall
from ...server.settings import Settings
from ..children.messages import OpenDoor, Way
from ..children.parent import endpoint_by
from ..flags import Hosting
from ..halls import opened
from ..home import hall_folder
from ..host_keys import is_loopback
from .browser import open_host_page
from .invitation import Invitation
from .ssh_door import ssh_door_kept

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
async def hosted(hosting: Hosting, title: str) -> AsyncGenerator[Hosted]:
    settings = _settings(hosting, title)
    folder = hosting.data or hall_folder()
    async with AsyncExitStack() as stack:
        # The SSH door closes last, so that its guests see the hall's goodbye.
        doors = await stack.enter_async_context(AsyncExitStack())
        hall = await stack.enter_async_context(
            opened(settings, folder, hosting.bind, hosting.port, hosting.discovery, private=False)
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


def _settings(hosting: Hosting, title: str) -> Settings:
    if hosting.open_page and (hosting.no_page or hosting.encrypted_only):
        raise click.UsageError(tr("This hall serves no page: leave out --open."))
    title = harmless(hosting.title or "").strip() or harmless(title)[:LONGEST_TITLE]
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
