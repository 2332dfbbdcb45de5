"""Joining someone else's hall."""

from ..client.app.flows import lobby
from ..client.app.flows.finding import find_hall
from ..client.app.frontend import Front
from ..client.app.session import Visit
from ..client.net.address import read_address
from ..client.net.endpoint import Way
from .home import keys_folder
from .names import own_name


async def join_hall(
    front: Front,
    name: str | None,
    discovery: bool,
    address: str | None = None,
    password: str | None = None,
    room: str | None = None,
    watch: bool = False,
    room_password: str | None = None,
) -> None:
    place = address and read_address(address)
    name = await own_name(front, name)
    if not (place := place or await find_hall(front, discovery)):
        return
    async with Visit(Way.to(place, keys_folder(), password), front.symbols, front.changed) as visit:
        await lobby.come_in(front, visit, name)
        front.banner = visit.hall.hall["title"]
        if room:
            await lobby.join(front, visit, room, watch, room_password)
        await lobby.stay(front, visit)
