"""`cardhall join`: entering someone else's hall."""

from ..client.app.flows import entering, lobby
from ..client.app.flows.players import SwitchPlayer
from ..client.app.frontend import Frontend
from ..client.app.session import Session
from ..client.net.address import parse_address
from .names import known_names, player_name, save_name
from .remote import HALL_PASSWORD_ADVICE, ROOM_PASSWORD_ADVICE, endpoint_at, explain_wrong_password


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
    """Enter the hall at `address`, or one that the player picks, and stay until they leave."""
    hall_address = address and parse_address(address)  # report a mistake before asking anything
    name = await player_name(frontend, name)
    hall_address = hall_address or await entering.find_hall(frontend, discovery)
    if not hall_address:
        return None
    endpoint = endpoint_at(hall_address, password, accept_key)
    comes_back = False
    while True:
        try:
            async with Session(endpoint, frontend.symbols, frontend.changed) as session:
                with explain_wrong_password(HALL_PASSWORD_ADVICE, password):
                    await entering.enter_hall(frontend, session, name, comes_back)
                if not frontend.piped:
                    session.known_names = known_names()
                    save_name(session.connection.name)  # the hall may have asked for another name
                frontend.banner = session.connection.hall["title"]
                if room:
                    with explain_wrong_password(ROOM_PASSWORD_ADVICE, room_password):
                        await entering.join_room(frontend, session, room, watch, room_password)
                return await lobby.run_lobby(frontend, session)
        except SwitchPlayer as switch:
            name, room, comes_back, watch = switch.name, switch.room, switch.come_back, False
