"""The flows of a meet's host: opening a lesson or a tournament, and steering it."""

from contextlib import suppress
from functools import partial

from .....language import tr
from .....protocol.frames import Message
from ....errors import HallError
from ...frontend import Choice, Frontend, Menu
from ...presenter.marks import WAITING, PupilRow
from ...presenter.meet import MeetCommand, MeetPresenter
from ...session import Session
from ..entering import join_room
from ..questions import run_menu
from .people import Guest, hall_choices, set_lock, show_guest_menu


async def open_meet(session: Session, fields: Message) -> str:
    """Ask the hall to open a lesson or a tournament, and return its code."""
    return (await session.connection.request("open_meet", **fields))["meet"]


async def host_meet(frontend: Frontend, session: Session, code: str) -> None:
    """Show a meet until its host backs out or takes a seat in it. It goes on without them."""
    presenter = MeetPresenter(session, code)
    session.notify = frontend.notify
    await presenter.follow()
    await frontend.show_meet(presenter)
    with suppress(HallError):
        await presenter.unfollow()


async def run_command(frontend: Frontend, presenter: MeetPresenter, command: MeetCommand) -> None:
    """Carry out a command of the meet's screen. Most are sent to the hall as `steer`."""
    session = presenter.session
    if command == "qr":
        await frontend.show_link(presenter.link, lambda: presenter.has_been_seated)
    elif command == "more":
        await run_menu(frontend, session, partial(_more_menu, presenter))
    elif command != "end" or await _confirm_end(frontend, presenter):
        await session.connection.request("steer", meet=presenter.code, do=command)
        await presenter.follow()  # fetch the board now: the next push may take half a second


async def show_pupil(frontend: Frontend, presenter: MeetPresenter, pupil: PupilRow) -> None:
    if not pupil.player:
        raise HallError("no_such_player", tr("{name} has not come.", name=pupil.name))
    guest = Guest(pupil.player, pupil.name, pupil.urgency == WAITING, presenter.code)
    await show_guest_menu(frontend, presenter.session, guest, with_work=True)
    await presenter.follow()


async def _confirm_end(frontend: Frontend, presenter: MeetPresenter) -> bool:
    if frontend.piped:
        return True
    question = tr("End the lesson?") if presenter.is_lesson else tr("End the tournament?")
    text = [tr("Every table stops at once. Finished rounds are kept.")]
    return await frontend.confirm(question, tr("End it"), tr("Not now"), text=text)


async def _more_menu(presenter: MeetPresenter) -> Menu:
    await presenter.follow()
    code, choices = presenter.code, await hall_choices(presenter.session)
    if presenter.board["status"] != "over":
        if locked := bool(presenter.live(public=False).board.get("locked")):
            label = tr("Unlock {code}", code=code)
        else:
            label = tr("Lock {code}", code=code)
        lock = partial(set_lock, on=not locked, meet=code)
        choices.append(Choice("door", label, lock, tr("only this lesson or tournament")))
        if not presenter.session.connection.room:
            choices.append(Choice("play", tr("Take part yourself"), partial(join_room, code=code)))
    return Menu(tr("The host's desk"), lambda: choices)
