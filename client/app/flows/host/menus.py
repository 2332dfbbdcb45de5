"""A menu of errands, which is shown again after each with what came of it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from ....errors import HallError
from ...frontend import Frontend, Menu
from ...session import Session


async def run_menu(
    frontend: Frontend, session: Session, make: Callable[[], Awaitable[Menu]]
) -> None:
    """Until the host backs out, or is taken to another table."""
    room, problem, word = session.hall.room, "", ""

    def moved() -> bool:
        session.check()
        return session.hall.room not in (None, room)

    while not moved():
        menu = await make()
        marked = next((choice.value for choice in menu.choices() if choice.word == word), None)
        errand = await frontend.choose(replace(menu, problem=problem, marked=marked, until=moved))
        if not errand:
            return
        word = next((choice.word for choice in menu.choices() if choice.value == errand), "")
        try:
            problem = ""
            await errand(frontend, session)
        except HallError as refusal:
            problem = refusal.message
