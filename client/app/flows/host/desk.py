"""The host's desk: all that a host can do, in one menu."""

from collections.abc import Awaitable, Callable
from functools import partial

from .....language import tr
from .....protocol.frames import Message
from ...frontend import Choice, Frontend, Menu
from ...presenter.listed import meets_among
from ...presenter.standing import title_of_meet
from ...session import Session
from .hall import hall_choices
from .menus import run_menu
from .opening import ask_lesson, ask_tournament
from .rooms import see_rooms
from .running import open_meet, run_meet


async def host_desk(frontend: Frontend, session: Session) -> None:
    async def menu() -> Menu:
        meets = [
            Choice(code, f"{code} {title_of_meet(meet)}", partial(run_meet, code=code))
            for room in meets_among(await session.hall.rooms())
            if (meet := room.get("meet")) and (code := room["room"])
        ]
        choices = [
            *await hall_choices(session),
            Choice("rooms", tr("Rooms"), see_rooms, tr("act as any room's owner, or end its game")),
            Choice("lesson", tr("Run a lesson"), partial(_run, ask=ask_lesson)),
            Choice("tournament", tr("Run a tournament"), partial(_run, ask=ask_tournament)),
            *meets,
        ]
        return Menu(tr("The host's desk"), lambda: choices)

    session.notify = frontend.notify
    await run_menu(frontend, session, menu)


async def _run(
    frontend: Frontend, session: Session, ask: Callable[[Frontend], Awaitable[Message | None]]
) -> None:
    if fields := await ask(frontend):
        await run_meet(frontend, session, await open_meet(session, fields))
