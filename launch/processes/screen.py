"""The child process that shows the host's screen.

It is an ordinary client that has the host's key. It enters the hall, opens the lesson or tournament
if there is one, and shows that meet or the lobby until the host closes the hall.
"""

import asyncio
from contextlib import suppress
from typing import Any

from ...client.app.flows import entering, lobby
from ...client.app.flows.host.running import host_meet, open_meet
from ...client.app.frontend import Choice, Frontend
from ...client.app.session import Session
from ...client.errors import HallError, Quit
from ...engine.game import Refused
from ...language import join_commas, tr, tr_count
from ...protocol.errors import ProtocolError
from ...protocol.meets import MeetInfo
from ..console import Console, run_on_console
from ..errors import detect_broken_pipe
from ..home import keys_folder
from ..languages import set_language
from ..options import DisplayOptions
from .connection import ParentConnection
from .messages import (
    FatalError,
    Finished,
    HostEntered,
    InputLine,
    Interrupt,
    ListOtherPlayers,
    MeetOpened,
    OtherPlayers,
    ReadLine,
    RetryableError,
    ShowInvitation,
    StartScreen,
    ToChild,
)


def run_screen(parent: ParentConnection, start: StartScreen) -> None:
    if start.language:
        set_language(start.language)
    run_on_console(
        DisplayOptions(start.plain, start.ascii),
        lambda console: _HostScreen(parent, start, console).run(),
        handle_ctrl_c=False,
    )


class _HostScreen:
    """The host's visit to their own hall, and the messages that it exchanges with the parent."""

    def __init__(self, parent: ParentConnection, start: StartScreen, console: Console) -> None:
        self._parent = parent
        self._start = start
        self._console = console
        self._invitation = start.invitation
        # The parent's replies to `ReadLine` and to `ListOtherPlayers`.
        self._input_lines = asyncio.Queue[str]()
        self._other_players = asyncio.Queue[list[str]]()
        # None until the host has entered the hall.
        self._entered: tuple[Frontend, Session] | None = None

    async def run(self) -> None:
        """Show the hall, and then tell the parent why the screen has stopped."""
        self._parent.listen(self._on_message)
        if plain := self._console.plain:
            # Only the parent reads the input. Lines buffered here would be lost with this process.
            plain.piped = plain.lines.piped = self._start.piped
            plain.lines.read = self._read_line
            self._console.put_back_input(self._start.pending_input)
        try:
            wait_for_others = False
            with suppress(Quit, BrokenPipeError), detect_broken_pipe():
                async with self._console.open_frontend() as frontend:
                    wait_for_others = await self._show_hall(frontend)
            self._parent.send(Finished(await self._console.take_pending_input(), wait_for_others))
        except (HallError, Refused, ProtocolError) as error:
            if error.code == "key_replaced":  # the restarted screen is given the new key
                self._parent.send(RetryableError(error.message))
            else:
                self._parent.send(FatalError(error.message))
        # Wait for the parent to disconnect. Exiting with a message unread could reset the socket,
        # and the parent would then lose the message that has just been sent.
        await asyncio.Event().wait()

    async def _show_hall(self, frontend: Frontend) -> bool:
        """Run until the host leaves. Return whether the hall stays open for the other players."""
        endpoint = self._start.hall.endpoint()
        endpoint.keys = keys_folder()
        endpoint.password = self._start.password
        endpoint.host_key = self._start.host_key
        async with Session(endpoint, frontend.symbols, frontend.changed) as session:
            await entering.enter_hall(frontend, session, self._start.name)
            self._parent.send(HostEntered(session.connection.name, session.connection.player))
            self._entered = frontend, session
            self._show_invitation()
            meet_code = self._start.meet_code
            if self._start.meet_fields and not meet_code:
                meet_code = await _open_or_resume_meet(frontend, session, self._start.meet_fields)
                self._parent.send(MeetOpened(meet_code))
            while True:  # a host who quits, but keeps the hall open, comes back here
                with suppress(Quit):
                    if meet_code:
                        await host_meet(frontend, session, meet_code)
                        meet_code = None
                    await lobby.run_lobby(frontend, session)
                try:
                    if await self._prepare_to_close(frontend, session):
                        return False
                except Quit:
                    if not frontend.input_closed:
                        raise
                if frontend.input_closed:  # a script has ended while others are still playing
                    return True

    async def _prepare_to_close(self, frontend: Frontend, session: Session) -> bool:
        """Return whether the hall closes now. Ask the host first if that would stop a game.

        If it closes, end the meets that have not started.
        """
        meets = await _unfinished_meets(session)
        started = [meet for meet in meets if meet["started"]]
        self._parent.send(ListOtherPlayers())
        players = await self._other_players.get()
        if frontend.input_closed:
            closing = not players
        elif started:
            closing = await _confirm_close_with_meets(frontend, session, started)
        else:
            closing = not players or await _confirm_close_with_players(frontend, players)
        if closing:
            await _end_meets(session, [meet for meet in meets if meet not in started])
        return closing

    async def _read_line(self, secret: bool) -> str:
        self._parent.send(ReadLine(secret))
        return await self._input_lines.get()

    def _on_message(self, message: ToChild) -> None:
        match message:
            case InputLine(text):
                self._input_lines.put_nowait(text)
            case OtherPlayers(names):
                self._other_players.put_nowait(names)
            case Interrupt():
                self._console.on_ctrl_c()
            case ShowInvitation():
                self._invitation = message
                self._show_invitation()
            case _:
                pass

    def _show_invitation(self) -> None:
        if not self._entered:
            return
        frontend, session = self._entered
        session.invitation = self._invitation.lines
        frontend.banner = self._invitation.banner
        if (page := session.connection.hall.get("page")) and self._invitation.page_url:
            page["url"] = self._invitation.page_url
        frontend.notify(self._invitation.notice)
        frontend.changed()


async def _open_or_resume_meet(frontend: Frontend, session: Session, fields: dict[str, Any]) -> str:
    """Open a meet and return its code.

    First offer to resume an unfinished one, so that after a crash the same command finds its class.
    """
    for meet in await _unfinished_meets(session):
        if meet["format"] != fields["format"] or frontend.piped:
            continue
        choices = [
            Choice("yes", tr("Go on with it"), "resume"),
            Choice("no", tr("End it, keep its marks, and open a new one"), "end"),
        ]
        title = tr("{meet} has not ended.", meet=_meet_label(meet))
        if not (answer := await frontend.pick(title, choices, back=tr("quit"))):
            raise Quit
        if answer == "resume":
            return meet["meet"]
        await _end_meets(session, [meet])
    return await open_meet(session, fields)


async def _confirm_close_with_players(frontend: Frontend, names: list[str]) -> bool:
    if len(names) == 1:
        question = tr("{name} is still playing. Close the hall?", name=names[0])
    else:
        question = tr_count(
            "{count} other is still playing. Close the hall?",
            "{count} others are still playing. Close the hall?",
            len(names),
        )
    close, keep = tr("Close it: games wait until it is back"), tr("Keep it open")
    return await frontend.confirm(question, close, keep)


async def _confirm_close_with_meets(
    frontend: Frontend, session: Session, meets: list[MeetInfo]
) -> bool:
    """Ask whether to close the hall, and end the meets if the host chooses that too."""
    choices = [
        Choice("no", tr("Keep it open"), None),
        Choice("end", tr("End it now, keep the marks, and close"), "end"),
        Choice("yes", tr("Close: it waits until the hall is back"), "wait"),
    ]
    title = tr("{meet} has not ended. Close the hall?", meet=join_commas(map(_meet_label, meets)))
    if (answer := await frontend.pick(title, choices)) == "end":
        await _end_meets(session, meets)
    return bool(answer)


async def _unfinished_meets(session: Session) -> list[MeetInfo]:
    with suppress(HallError):
        meets: list[MeetInfo] = (await session.connection.request("meets"))["meets"]
        return [meet for meet in meets if meet["status"] != "over"]
    return []


async def _end_meets(session: Session, meets: list[MeetInfo]) -> None:
    for meet in meets:
        try:
            await session.connection.request("steer", meet=meet["meet"], do="end")
        except HallError as error:
            if error.code not in ("not_now", "no_such_meet"):  # these mean it has already ended
                raise


def _meet_label(meet: MeetInfo) -> str:
    """Return, for example, "Lesson ABCD (5b)"."""
    name = f"{meet['meet']} ({meet['class']})" if meet["class"] else meet["meet"]
    if meet["format"] == "lesson":
        return tr("Lesson {id}", id=name)
    return tr("Tournament {id}", id=name)
