"""Preparing a lesson before its hall opens to the network: in a private hall on the same folder."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import Any

import click

from ...client.app.flows.host.classes import USE_STORED_LIST, list_pupils, store_list
from ...client.app.flows.host.hands import plan
from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...client.errors import HallError
from ...language import tr
from ...server.players import host_key
from ...server.settings import Settings
from ..console import Console
from ..halls import local_endpoint, open_hall_or_fail, report_upgrade
from ..home import hall_folder
from ..options import HostingOptions


@asynccontextmanager
async def enter_own_hall(frontend: Frontend, hosting: HostingOptions) -> AsyncGenerator[Session]:
    """Enter as the host, under a name that no player will want."""
    folder = hosting.data or hall_folder()
    with report_upgrade(frontend.show_busy):
        async with open_hall_or_fail(Settings(seed=hosting.seed), folder) as server:
            endpoint = local_endpoint(server)
            endpoint.host_key = host_key.ensure(folder)
            async with Session(endpoint, frontend.symbols, frontend.changed) as session:
                session.notify = frontend.notify
                await session.enter(f"reader-{secrets.token_hex(4)}")
                yield session


async def prepare_meet(console: Console, hosting: HostingOptions, fields: dict[str, Any]) -> None:
    """Check the flags that depend on the record, and store the class's list if there is one.

    `fields` are those of `open_meet`. They are changed if the teacher keeps the stored list.
    """
    class_, name_parts = fields["class"], fields.get("name_parts")
    hand_flags = [f"--{name}" for name in ("hands", "again", "levels") if name in fields]
    if not (hand_flags or fields["remembered"] or (class_ and name_parts)):
        return
    async with console.open_frontend() as frontend, enter_own_hall(frontend, hosting) as session:
        if hand_flags:
            try:
                await plan(session, fields)
            except HallError as error:
                message = tr("{label}: {value}", label=", ".join(hand_flags), value=error.message)
                raise click.UsageError(message) from None
        if class_ and name_parts:
            if not await store_list(frontend, session, class_, name_parts):
                fields |= USE_STORED_LIST
        elif fields["remembered"] and all(
            pupil["retired"] for pupil in await list_pupils(session, class_)
        ):
            message = tr(
                "--remembered: {name} has no stored list: give --roster once.", name=class_
            )
            raise click.UsageError(message)
