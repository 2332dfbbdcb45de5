"""Asking the player's name, with the last one offered."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ..client.errors import Quit
from ..protocol.errors import BadRequest
from ..protocol.text import check_name
from .console import Console
from .home import recall, remember

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend

OF_A_SCRIPT = "Player"


async def own_name(frontend: "Frontend", given: str | None) -> str:
    """A piped script is not asked, since its lines are moves, and its name is not kept."""
    from ..client.app.flows.questions import ask_name

    if frontend.piped:
        return given or OF_A_SCRIPT
    if not (name := given or await ask_name(frontend, default=_clean(recall("name")))):
        raise Quit
    keep_name(name)
    return name


async def name_at(console: Console, given: str | None) -> str:
    """The same, with a full screen only if there is something to ask."""
    if given and not console.plain:
        keep_name(given)
        return given
    async with console.shown() as frontend:
        return await own_name(frontend, given)


def keep_name(name: str) -> None:
    if clean := _clean(name):
        remember("name", clean)


def _clean(name: object) -> str:
    with suppress(BadRequest):
        return check_name(name) if isinstance(name, str) else ""
    return ""
