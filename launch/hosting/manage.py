"""`cardhall manage`: being the host of a hall that another process keeps."""

from pathlib import Path

import click

from ...client.app.flows import lobby
from ...client.app.flows.entering import come_in
from ...client.app.flows.host.desk import host_desk
from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...client.errors import HallError
from ...client.net.address import read_address
from ...client.net.endpoint import Endpoint
from ...language import tr
from ..record.archive import storage_errors
from ..remote import endpoint_at, key_for
from .opening import open_host_page


def as_host(address: str | None, data: Path | None, accept_key: str | None) -> Endpoint:
    place = read_address(address or "127.0.0.1")
    endpoint = endpoint_at(place, None, accept_key)
    with storage_errors():
        endpoint.host_key = key_for(place.host, data)
    return endpoint


async def manage_hall(frontend: Frontend, endpoint: Endpoint, name: str, open_page: bool) -> None:
    async with Session(endpoint, frontend.symbols, frontend.changed) as session:
        await _enter(frontend, session, name)
        if not session.hall.is_host:
            raise click.ClickException(tr("That hall is too old to have a host: update it."))
        frontend.banner = session.hall.hall["title"]
        if open_page:
            frontend.notify(await open_host_page(endpoint))
        await host_desk(frontend, session)
        await lobby.stay(frontend, session)


async def _enter(frontend: Frontend, session: Session, name: str) -> None:
    """A wrong key is answered like a wrong password, but asking for one would not help."""
    try:
        await session.enter(name)
    except HallError as problem:
        if problem.code == "wrong_password":
            raise click.ClickException(
                tr("That is not this hall's key: check CARDHALL_HOST_KEY, or give its --data.")
            ) from None
        await come_in(frontend, session, name)
