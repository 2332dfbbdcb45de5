"""`cardhall manage`: the host's screen for a hall that another process runs."""

import click

from ...client.app.flows import lobby
from ...client.app.flows.entering import enter_hall
from ...client.app.flows.host.desk import show_host_desk
from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...client.errors import HallError
from ...client.net.endpoint import Endpoint
from ...language import tr
from .access import open_host_page


async def manage_hall(frontend: Frontend, endpoint: Endpoint, name: str, open_page: bool) -> None:
    async with Session(endpoint, frontend.symbols, frontend.changed) as session:
        await _enter_as_host(frontend, session, name)
        if not session.connection.is_host:
            raise click.ClickException(tr("That hall is too old to have a host: update it."))
        frontend.banner = session.connection.hall["title"]
        if open_page:
            frontend.notify(await open_host_page(endpoint))
        await show_host_desk(frontend, session)
        await lobby.run_lobby(frontend, session)


async def _enter_as_host(frontend: Frontend, session: Session, name: str) -> None:
    try:
        await session.enter(name)
    except HallError as error:
        # The hall refuses a wrong key as a wrong password, but asking for one would not help.
        if error.code == "wrong_password":
            raise click.ClickException(
                tr("That is not this hall's key: check CARDHALL_HOST_KEY, or give its --data.")
            ) from None
        await enter_hall(
            frontend, session, name
        )  # it asks about other refusals, such as a taken name
