"""Inside the child that shows the host's own screen."""

import asyncio
from contextlib import suppress

from ...client.app.flows import entering, lobby
from ...client.app.flows.host.running import run_meet
from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...client.errors import HallError, Quit
from ...engine.game import Refused
from ...language import tr, tr_count
from ...protocol.errors import ProtocolError
from ..console import Console
from ..failures import telling_broken_pipes
from ..flags import Look
from ..home import keys_folder
from ..running import on_console
from ..wording.languages import speak
from . import meets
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


def show_screen(parent: Parent, orders: ShowScreen) -> None:
    if orders.language:
        speak(orders.language)
    on_console(Look(orders.plain, orders.ascii), _Screen(parent, orders).show, hears_ctrl_c=False)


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
            with suppress(Quit, BrokenPipeError), telling_broken_pipes():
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
                meet = await meets.open_or_go_on(frontend, session, meet)
                self._parent.send(Opened(meet))
            while True:
                with suppress(Quit):
                    if meet:
                        await run_meet(frontend, session, meet)
                        meet = None
                    await lobby.stay(frontend, session)
                try:
                    if await self._closes(frontend, session):
                        return False
                except Quit:
                    if not frontend.deaf:
                        raise
                if frontend.deaf:
                    return True

    async def _closes(self, frontend: Frontend, session: Session) -> bool:
        unfinished = await meets.unfinished(session)
        started = [meet for meet in unfinished if meet["started"]]
        self._parent.send(WhoPlays())
        names = await self._playing.get()
        if frontend.deaf:
            closes = not names
        elif started:
            closes = await meets.wants_to_close(frontend, session, started)
        else:
            closes = not names or await _wants_to_close(frontend, names)
        if closes:
            await meets.end(session, [meet for meet in unfinished if meet not in started])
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
