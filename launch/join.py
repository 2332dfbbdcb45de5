"""Joining someone else's hall."""

from ..client.app.flows import entering, lobby
from ..client.app.flows.entering import find_hall
from ..client.app.frontend import Frontend
from ..client.app.session import Session
from ..client.net.address import read_address
from .names import keep_name, own_name
from .remote import HALL, ROOM, endpoint_at, explain_wrong_password


async def join_hall(
    frontend: Frontend,
    name: str | None,
    discovery: bool,
    address: str | None = None,
    password: str | None = None,
    room: str | None = None,
    watch: bool = False,
    room_password: str | None = None,
    accept_key: str | None = None,
) -> None:
    place = address and read_address(address)
    name = await own_name(frontend, name)
    if not (place := place or await find_hall(frontend, discovery)):
        return
    endpoint = endpoint_at(place, password, accept_key)
    async with Session(endpoint, frontend.symbols, frontend.changed) as session:
        with explain_wrong_password(HALL, password):
            await entering.come_in(frontend, session, name)
        if not frontend.piped:
            keep_name(session.hall.name)  # the hall may have asked for another
        frontend.banner = session.hall.hall["title"]
        if room:
            with explain_wrong_password(ROOM, room_password):
                await entering.join(frontend, session, room, watch, room_password)
        await lobby.stay(frontend, session)
