"""Asking the player's name, with the last one offered."""

from ..client.app.flows.questions import ask_name
from ..client.app.frontend import Front
from ..client.errors import Quit
from .home import recall, remember

OF_A_SCRIPT = "Player"


async def own_name(front: Front, given: str | None) -> str:
    """A piped script is not asked: its lines are moves."""
    if given or front.piped:
        return given or OF_A_SCRIPT
    last = recall("name")
    name = await ask_name(front, default=last if isinstance(last, str) else "")
    if not name:
        raise Quit
    remember("name", name)
    return name
