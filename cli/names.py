"""Asking the player's name, with the last one offered."""

from ..client.app.flows.questions import ask_name
from ..client.app.frontend import Frontend
from ..client.errors import Quit
from .home import recall, remember

OF_A_SCRIPT = "Player"


async def own_name(frontend: Frontend, given: str | None) -> str:
    """A piped script is not asked: its lines are moves."""
    if given or frontend.piped:
        return given or OF_A_SCRIPT
    last = recall("name")
    name = await ask_name(frontend, default=last if isinstance(last, str) else "")
    if not name:
        raise Quit
    remember("name", name)
    return name
