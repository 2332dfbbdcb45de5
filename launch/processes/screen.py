"""The child process that shows the host's screen."""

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
from ..languages import speak
from ..options import DisplayOptions
from .messages import (
    Done,
    Entered,
    Failed,
    Faulted,
    Interrupt,
    Invite,
    Line,
    Opened,
    Playing,
    ShowScreen,
    ToChild,
    WantLine,
    WhoPlays,
)
from .parent import Parent, endpoint_by

# JOINED


def show_screen(parent: Parent, orders: ShowScreen) -> None:
    if orders.language:
        speak(orders.language)
    run_on_console(
        DisplayOptions(orders.plain, orders.ascii), _Screen(parent, orders).show, hears_ctrl_c=False
    )


class _Screen:
    def __init__(self, parent: Parent, orders: ShowScreen) -> None:
        self._parent = parent
        self._orders = orders
        self._invite = orders.invite
        self._typed = asyncio.Queue[str]()
        self._playing = asyncio.Queue[list[str]]()
        self._shown: tuple[Frontend, Session] | None = None

    async def show(self, console: Console) -> None:
        self._console = console
        self._parent.listen(self._hear)
        if plain := console.plain:
            # The parent goes on reading the input, so that none is read ahead here and lost.
            plain.piped = plain.lines.piped = self._orders.piped
            plain.lines.read = self._read
            console.put_ahead(self._orders.ahead)
        try:
            linger = False
            with suppress(Quit, BrokenPipeError), detect_broken_pipe():
                async with console.shown() as frontend:
                    linger = await self._visit(frontend)
            self._parent.send(Done(await console.take_ahead(), linger))
        except (HallError, Refused, ProtocolError) as problem:
            # The next screen is given the new key.
            again = problem.code == "key_replaced"
            self._parent.send(Faulted(problem.message) if again else Failed(problem.message))
        # To end first, with a message unread, might reset the line and lose those last words.
        await asyncio.Event().wait()

    async def _visit(self, frontend: Frontend) -> bool:
        """Whether the hall should stay open for the others."""
        endpoint = endpoint_by(self._orders.way)
        endpoint.keys, endpoint.password = keys_folder(), self._orders.password
        endpoint.host_key = self._orders.host_key
        async with Session(endpoint, frontend.symbols, frontend.changed) as session:
            await entering.come_in(frontend, session, self._orders.name)
            self._parent.send(Entered(session.hall.name, session.hall.player))
            self._shown = frontend, session
            self._show_invitation()
            meet = self._orders.meet
            if isinstance(meet, dict):
                meet = await open_or_go_on(frontend, session, meet)
                self._parent.send(Opened(meet))
            while True:
                with suppress(Quit):
                    if meet:
                        await host_meet(frontend, session, meet)
                        meet = None
                    await lobby.stay(frontend, session)
                try:
                    if await self._closes(frontend, session):
                        return False
                except Quit:
                    if not frontend.input_closed:
                        raise
                if frontend.input_closed:
                    return True

    async def _closes(self, frontend: Frontend, session: Session) -> bool:
        meets = await unfinished(session)
        started = [meet for meet in meets if meet["started"]]
        self._parent.send(WhoPlays())
        names = await self._playing.get()
        if frontend.input_closed:
            closes = not names
        elif started:
            closes = await wants_to_close(frontend, session, started)
        else:
            closes = not names or await _wants_to_close(frontend, names)
        if closes:
            await end(session, [meet for meet in meets if meet not in started])
        return closes

    async def _read(self, secret: bool) -> str:
        self._parent.send(WantLine(secret))
        return await self._typed.get()

    def _hear(self, message: ToChild) -> None:
        match message:
            case Line(text):
                self._typed.put_nowait(text)
            case Playing(names):
                self._playing.put_nowait(names)
            case Interrupt():
                self._console.interrupt()
            case Invite():
                self._invite = message
                self._show_invitation()
            case _:
                pass

    def _show_invitation(self) -> None:
        if not self._shown:
            return
        frontend, session = self._shown
        session.invitation, frontend.banner = self._invite.lines, self._invite.banner
        if (page := session.hall.hall.get("page")) and self._invite.page_url:
            page["url"] = self._invite.page_url
        frontend.notify(self._invite.notice)
        frontend.changed()


async def _wants_to_close(frontend: Frontend, names: list[str]) -> bool:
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


# JOINED


async def open_or_go_on(frontend: Frontend, session: Session, fields: dict[str, Any]) -> str:
    """The same command after a crash should find its class where it was. Returns the code."""
    for old in await unfinished(session):
        if old["format"] != fields["format"] or frontend.piped:
            continue
        choices = [
            Choice("yes", tr("Go on with it"), "on"),
            Choice("no", tr("End it, keep its marks, and open a new one"), "end"),
        ]
        title = tr("{meet} has not ended.", meet=_called(old))
        if not (answer := await frontend.pick(title, choices, back=tr("quit"))):
            raise Quit
        if answer == "on":
            return old["meet"]
        await end(session, [old])
    return await open_meet(session, fields)


async def unfinished(session: Session) -> list[MeetInfo]:
    with suppress(HallError):
        meets: list[MeetInfo] = (await session.hall.request("meets"))["meets"]
        return [meet for meet in meets if meet["status"] != "over"]
    return []


async def wants_to_close(frontend: Frontend, session: Session, meets: list[MeetInfo]) -> bool:
    choices = [
        Choice("no", tr("Keep it open"), None),
        Choice("end", tr("End it now, keep the marks, and close"), "end"),
        Choice("yes", tr("Close: it waits until the hall is back"), "wait"),
    ]
    title = tr("{meet} has not ended. Close the hall?", meet=join_commas(map(_called, meets)))
    if (answer := await frontend.pick(title, choices)) == "end":
        await end(session, meets)
    return bool(answer)


async def end(session: Session, meets: list[MeetInfo]) -> None:
    for meet in meets:
        try:
            await session.hall.request("steer", meet=meet["meet"], do="end")
        except HallError as problem:
            if problem.code not in ("not_now", "no_such_meet"):  # it has ended by itself
                raise


def _called(meet: MeetInfo) -> str:
    name = " ".join(filter(None, [meet["meet"], meet["class"] and f"({meet['class']})"]))
    if meet["format"] == "lesson":
        return tr("Lesson {id}", id=name)
    return tr("Tournament {id}", id=name)
