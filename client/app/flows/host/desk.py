"""The host's main menu, and acting as the owner of any room."""

from collections.abc import Awaitable, Callable
from functools import partial

from .....language import tr
from .....protocol.frames import Message
from .....protocol.messages import RoomInfo
from ....errors import HallError
from ....games.registry import PRESENTERS
from ...frontend import Choice, Frontend, Menu
from ...presenter.room_list import is_open, meets_among, room_note
from ...presenter.standing import title_of_meet
from ...records import title_of
from ...session import Session
from ..entering import join
from ..options import edit_options
from ..questions import bot_levels, run_menu
from .opening import ask_lesson, ask_tournament
from .people import hall_choices
from .running import host_meet, open_meet

# JOINED


async def see_rooms(frontend: Frontend, session: Session) -> None:
    async def menu() -> Menu:
        rooms = [room for room in await session.hall.rooms() if not room.get("meet")]
        choices = [
            Choice(room["room"], _title(room), partial(_act_on, room=room), room_note(room))
            for room in rooms
        ]
        return Menu(tr("Rooms"), lambda: choices or [Choice("none", tr("No room is open"), None)])

    await run_menu(frontend, session, menu)


def _title(room: RoomInfo) -> str:
    return f"{room['room']} {title_of(room['game'])}"


async def _act_on(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    between = room["status"] != "playing"
    known = [
        (Choice("watch", tr("Watch"), _watch), not session.hall.room),
        (Choice("start", tr("Start the game"), _start), between),
        (Choice("bot", tr("Add a bot"), _add_bot), is_open(room)),
        (Choice("options", tr("Options"), _options), between and room["game"] in PRESENTERS),
        (Choice("remove", tr("Remove someone"), _remove), True),
        (Choice("allow", tr("Let someone back in"), _allow), room.get("barred")),
        (Choice("close", tr("End its game and close it"), _close), True),
    ]
    choices = [choice for choice, open in known if open]
    if errand := await frontend.pick(_title(room), choices, text=lambda: [room_note(room)]):
        await errand(frontend, session, room)


async def _watch(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    await join(frontend, session, room["room"], watch=True)


async def _start(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    await session.hall.request("start", room=room["room"])


async def _add_bot(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    if level := await frontend.pick(tr("Add a bot"), bot_levels(), marked="normal"):
        await session.hall.request("add_bot", room=room["room"], level=level)


async def _options(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    if edit := await edit_options(frontend, PRESENTERS[room["game"]], room["options"], tr("Done")):
        await session.hall.request("set_options", room=room["room"], options=edit.options)


async def _remove(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    names = [seat["name"] for seat in room["seats"] if not seat.get("left")]
    if not (name := await _whom(frontend, tr("Remove whom?"), names + room.get("watching", []))):
        return
    # Seats move up when someone leaves, so look again for the one that was meant.
    now = [each for each in await session.hall.rooms() if each["room"] == room["room"]]
    seated = [seat["name"] for each in now for seat in each["seats"]]
    if name in seated:
        await session.hall.request("remove", room=room["room"], seat=seated.index(name))
    elif name in names:
        raise HallError("no_such_player", tr("{name} left", name=name))
    else:
        await session.hall.request("remove", room=room["room"], watcher=name)


async def _allow(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    if name := await _whom(frontend, tr("Let whom back in?"), room.get("barred", [])):
        await session.hall.request("allow", room=room["room"], name=name)


async def _close(frontend: Frontend, session: Session, room: RoomInfo) -> None:
    question, kept = tr("Close room {code}?", code=room["room"]), tr("Finished rounds are kept.")
    if await frontend.confirm(question, tr("Close it"), tr("Not now"), text=[kept]):
        await session.hall.request("close", room=room["room"])
        session.notify(tr("Room {code} is closed.", code=room["room"]))


async def _whom(frontend: Frontend, question: str, names: list[str]) -> str | None:
    nobody = Choice("nobody", tr("Nobody"), None)
    return await frontend.pick(question, [nobody, *(Choice(name, name, name) for name in names)])


# JOINED


async def host_desk(frontend: Frontend, session: Session) -> None:
    async def menu() -> Menu:
        meets = [
            Choice(code, f"{code} {title_of_meet(meet)}", partial(host_meet, code=code))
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
        await host_meet(frontend, session, await open_meet(session, fields))
