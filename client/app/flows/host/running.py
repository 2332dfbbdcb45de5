"""Opening a meet, and steering it."""

from contextlib import suppress
from functools import partial

from .....language import tr
from .....protocol.frames import Message
from ....errors import HallError
from ...frontend import Choice, Frontend, Menu
from ...presenter.marks import KNOCKING, Pupil
from ...presenter.meet import Command, MeetPresenter
from ...session import Session
from ..entering import join
from ..questions import run_menu
from .people import Guest, deal_with, hall_choices, set_lock


async def open_meet(session: Session, fields: Message) -> str:
    return (await session.hall.request("open_meet", **fields))["meet"]


async def host_meet(frontend: Frontend, session: Session, code: str) -> None:
    """Until the host backs out, or sits down in it. The meet goes on without them."""
    shown = MeetPresenter(session, code)
    session.notify = frontend.notify
    await shown.follow()
    await frontend.show_meet(shown)
    with suppress(HallError):
        await shown.unfollow()


async def run_command(frontend: Frontend, shown: MeetPresenter, command: Command) -> None:
    session = shown.session
    if command == "qr":
        await frontend.show_link(shown.link, lambda: shown.seated)
    elif command == "more":
        await run_menu(frontend, session, partial(_more, shown))
    elif command != "end" or await _really_end(frontend, shown):
        await session.hall.request("steer", meet=shown.code, do=command)
        await shown.follow()  # the next push may be half a second away


async def look_at(frontend: Frontend, shown: MeetPresenter, pupil: Pupil) -> None:
    if not pupil.player:
        raise HallError("no_such_player", tr("{name} has not come.", name=pupil.name))
    guest = Guest(pupil.player, pupil.name, pupil.urgency == KNOCKING, shown.code)
    await deal_with(frontend, shown.session, guest, tries=True)
    await shown.follow()


async def _really_end(frontend: Frontend, shown: MeetPresenter) -> bool:
    if frontend.piped:
        return True
    question = tr("End the lesson?") if shown.is_lesson else tr("End the tournament?")
    text = [tr("Every table stops at once. Finished rounds are kept.")]
    return await frontend.confirm(question, tr("End it"), tr("Not now"), text=text)


async def _more(shown: MeetPresenter) -> Menu:
    await shown.follow()
    code, choices = shown.code, await hall_choices(shown.session)
    if shown.board["status"] != "over":
        if locked := bool(shown.live(public=False).board.get("locked")):
            label = tr("Unlock {code}", code=code)
        else:
            label = tr("Lock {code}", code=code)
        lock = partial(set_lock, on=not locked, meet=code)
        choices.append(Choice("door", label, lock, tr("only this lesson or tournament")))
        if not shown.session.hall.room:
            choices.append(Choice("play", tr("Take part yourself"), partial(join, code=code)))
    return Menu(tr("The host's desk"), lambda: choices)
