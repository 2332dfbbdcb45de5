"""The flows of a meet's host: opening a lesson or a tournament, and steering it."""

import asyncio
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
from .classes import classes_choice
from .opening import ask_lesson_again
from .people import (
    Guest,
    hall_choices,
    invitation_shortcuts,
    set_lock,
    show_guest_menu,
    switch_address,
)

ADDRESS_POLL_SECONDS = 5
STATUS_AFTER = {"pause": "paused", "resume": "running", "end": "over"}


async def open_meet(session: Session, fields: Message) -> str:
    """Ask the hall to open a lesson or a tournament, and return its code."""
    return (await session.connection.request("open_meet", **fields))["meet"]


async def host_meet(frontend: Frontend, session: Session, code: str) -> None:
    """Show a meet until its host backs out or takes a seat in it. It goes on without them."""
    presenter = MeetPresenter(session, code)
    frontend.show_notices_of(session)
    await presenter.follow()
    polling = asyncio.create_task(_poll_addresses(session))
    try:
        await frontend.show_meet(presenter)
    finally:
        polling.cancel()
    with suppress(HallError):
        await presenter.unfollow()


async def _poll_addresses(session: Session) -> None:
    """Keep the address on the projector current. The hall pushes no change of it."""
    while True:
        with suppress(HallError):
            await session.refresh_addresses()
        await asyncio.sleep(ADDRESS_POLL_SECONDS)


async def run_command(frontend: Frontend, presenter: MeetPresenter, command: MeetCommand) -> None:
    """Carry out a command of the meet's screen. Most are sent to the hall as `steer`."""
    session = presenter.session
    if command == "qr":
        await frontend.show_link(presenter.link, lambda: presenter.has_been_seated)
    elif command == "more":
        await run_menu(frontend, session, partial(_more_menu, presenter))
    elif command == "address":
        await switch_address(frontend, session)
    elif command == "again":
        await _open_again(frontend, presenter)
    elif command != "end" or await _confirm_end(frontend, presenter):
        await _steer(frontend, presenter, command)


async def _open_again(frontend: Frontend, presenter: MeetPresenter) -> None:
    session, info = presenter.session, presenter.live(public=False).board["info"]
    if "again" not in presenter.commands():
        raise HallError("not_now", tr("Only a lesson that has ended can be repeated."))
    if fields := await ask_lesson_again(frontend, session, info):
        await presenter.switch_to(await open_meet(session, fields))


async def _steer(frontend: Frontend, presenter: MeetPresenter, command: MeetCommand) -> None:
    """Send `steer`. It is no error for a person if another host's screen has just done the same."""
    # A script has seen no board, so each of its commands counts.
    quotes_step = command in ("start", "next") and not frontend.piped
    step = presenter.board.get("step") if quotes_step else None
    refusal = None
    try:
        await presenter.session.step("steer", meet=presenter.code, do=command, step=step)
    except HallError as error:
        refusal = error
    await presenter.follow()  # fetch the board now: the next push may take half a second
    if refusal and (frontend.piped or presenter.board["status"] != STATUS_AFTER.get(command)):
        raise refusal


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
    choices.append(classes_choice())
    shortcuts = partial(invitation_shortcuts, presenter.session)
    return Menu(tr("The host's desk"), lambda: choices, shortcuts=shortcuts)
