"""Finding out the player's name, and saving it as the default for next time."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ..client.errors import Quit
from ..protocol.errors import BadRequest
from ..protocol.text import check_name
from .console import Console
from .home import load_value, save_value

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend

DEFAULT_SCRIPT_NAME = "Player"


async def player_name(frontend: "Frontend", given: str | None) -> str:
    """Return the given name, or else ask for one.

    A piped script is not asked, since its lines are moves, and its name is not saved.
    """
    from ..client.app.flows.questions import ask_name

    if frontend.piped:
        return given or DEFAULT_SCRIPT_NAME
    name = given or await ask_name(frontend, default=_valid_name_or_empty(load_value("name")))
    if not name:
        raise Quit
    save_name(name)
    return name


async def player_name_on_console(console: Console, given: str | None) -> str:
    """Like `player_name`, but open the full screen only if there is something to ask."""
    if given and not console.plain:
        save_name(given)
        return given
    async with console.open_frontend() as frontend:
        return await player_name(frontend, given)


def save_name(name: str) -> None:
    if valid_name := _valid_name_or_empty(name):
        save_value("name", valid_name)


def _valid_name_or_empty(name: object) -> str:
    with suppress(BadRequest):
        return check_name(name) if isinstance(name, str) else ""
    return ""
