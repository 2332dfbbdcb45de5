"""`cardhall host`: a hall in this process, and the host's screen in a child process."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from ...classroom.roster import Roster
from ...client.app.frontend import Choice
from ...client.app.language import chosen_tag
from ...client.frontends.plain.console import switch_ansi_on
from ...language import join_commas, tr, tr_count
from ...protocol.text import strip_controls
from ..console import Console
from ..halls import seated_in, upgrade_told
from ..options import HostingOptions
from ..processes.child import Child, Restarts, child_process
from ..processes.messages import (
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
    WantLine,
    WhoPlays,
)
from .opening import Hosted, hosted, parting_words

# JOINED

# Ends a frame, and turns off the mouse, pastes and the second screen; then shows the cursor.
LEAVE_FULL_SCREEN = (
    "\x18\x1b[?2026l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?2004l"
    "\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)

if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    def _mode(file: int) -> int:
        mode = wintypes.DWORD()
        windll.kernel32.GetConsoleMode(wintypes.HANDLE(get_osfhandle(file)), byref(mode))
        return mode.value

    def _set_mode(file: int, mode: int) -> bool:
        return bool(windll.kernel32.SetConsoleMode(wintypes.HANDLE(get_osfhandle(file)), mode))

    def _saved_modes() -> Callable[[], object]:
        keys, screen = _mode(0), _mode(1)
        return lambda: (_set_mode(0, keys), _set_mode(1, screen))

else:
    import termios

    def _saved_modes() -> Callable[[], object]:
        modes = termios.tcgetattr(0)

        def restore() -> None:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)

        return restore


def as_it_is_now() -> Callable[[], None]:
    """Gives the function that makes the terminal so again, whatever a full screen has done."""
    restore_modes = _saved_modes()

    def restore() -> None:
        with suppress(OSError):  # the terminal itself has gone
            if switch_ansi_on():
                os.write(1, LEAVE_FULL_SCREEN.encode())
            restore_modes()

    return restore


# JOINED

# So many deaths in a row, with nobody playing, and there is no point in going on.
HOPELESS = 5


async def host_hall(
    console: Console, name: str, hosting: HostingOptions, meet: dict[str, Any] | None = None
) -> str:
    """Returns what is left to say. The console must not be shown: it is lent to the child.

    `meet` has the fields of a meet to open.
    """
    title, since = tr("{name}'s hall", name=name), time.time()
    if meet and meet["format"] == "lesson":
        title, hosting = meet.get("class") or title, hosting._replace(no_chat=True)
    host = _Host(console, name, hosting.password, meet)
    host.say(tr("Opening the hall…"))
    with upgrade_told(host.say):
        async with hosted(hosting, title) as hall:
            await host.attend(hall)
    return parting_words(hosting.data, since)


class _Host:
    def __init__(
        self, console: Console, name: str, password: str | None, meet: dict[str, Any] | None
    ) -> None:
        self._console = console
        self._name = name
        self._password = password
        self._meet: dict[str, Any] | str | None = meet
        self._player = ""

    def say(self, line: str) -> None:
        if plain := self._console.plain:
            plain.lines.say(line)
        else:
            with suppress(OSError):
                print(strip_controls(line), flush=True)

    async def attend(self, hall: Hosted) -> None:
        self._hosted = hall
        restarts = Restarts()
        while not isinstance(end := await self._show_screen(), Done):
            if isinstance(end, Failed):
                raise click.ClickException(end.sentence)
            if end:
                self.say(end.sentence)
            pause = restarts.next_pause()
            if restarts.in_a_row >= HOPELESS and not self._others():
                raise click.ClickException(tr("The screen keeps stopping: try cardhall serve."))
            self.say(tr("The screen has stopped, and will be back. The games go on."))
            await asyncio.sleep(pause)
        self._console.put_ahead(end.ahead)
        if end.linger:
            await self._wait_for_the_others()

    async def _show_screen(self) -> Done | Failed | Faulted | None:
        """One life of the child, and its last words."""
        full = not self._console.plain
        restore = as_it_is_now() if full else None
        end = None
        try:
            async with child_process(reads=full, writes=True) as child:
                with self._console.interrupting(lambda: child.send(Interrupt())):
                    return (end := await self._serve(child))
        finally:
            if restore and not isinstance(end, Done | Failed):
                restore()

    async def _serve(self, child: Child) -> Done | Failed | Faulted | None:
        child.send(await self._orders())
        self._hosted.invitation.changed = lambda: child.send(self._invite())
        reading: asyncio.Task[None] | None = None
        try:
            while True:
                match message := await child.receive():
                    case Entered():
                        self._name, self._player = message.name, message.player
                    case Opened(meet):
                        self._meet = meet
                    case WantLine(secret):
                        reading = asyncio.create_task(self._pass_a_line(child, secret))
                    case WhoPlays():
                        child.send(Playing(self._others()))
                    case Done() | Failed() | Faulted() | None:
                        return message
                    case _:
                        pass
        finally:
            if reading:
                reading.cancel()

    async def _orders(self) -> ShowScreen:
        plain = self._console.plain
        return ShowScreen(
            way=self._hosted.way,
            password=self._password,
            host_key=self._hosted.host_key(),
            language=chosen_tag(),
            meet=self._meet,
            name=self._name,
            invite=self._invite(),
            plain=bool(plain),
            piped=bool(plain and plain.piped),
            ascii=self._console.ascii,
            ahead=await self._console.take_ahead(),
        )

    def _invite(self) -> Invite:
        hall, invitation = self._hosted.hall, self._hosted.invitation
        return Invite(invitation.lines, invitation.command, hall.page_url, invitation.notice)

    async def _pass_a_line(self, child: Child, secret: bool) -> None:
        assert self._console.plain
        lines = self._console.plain.lines
        line = await lines.next(secret=secret)
        child.send(Line("" if lines.ended else f"{line}\n"))

    def _others(self) -> list[str]:
        seated = seated_in(self._hosted.hall)
        return [name for player, name in seated.items() if player != self._player]

    async def _wait_for_the_others(self) -> None:
        self.say(tr("The input has ended. The hall stays open until the others have left."))
        interrupted = asyncio.Event()
        with self._console.interrupting(interrupted.set):
            while self._others():
                await asyncio.sleep(0.25)
                if interrupted.is_set():
                    raise click.Abort


# JOINED


async def shown_and_accepted(console: Console, roster: Roster) -> bool:
    """A plain column of names leaves nothing to ask."""
    title = tr_count("The list has {count} name.", "The list has {count} names.", len(roster.names))
    lines = [*roster.notes, join_commas(roster.names)]
    if console.plain and console.plain.piped:
        for line in (title, *lines):
            console.plain.lines.say(line)
    elif roster.notes:
        choices = [Choice("yes", tr("That is right"), True), Choice("no", tr("Stop"), False)]
        async with console.shown() as frontend:
            return bool(await frontend.pick(title, choices, text=lambda: lines))
    return True
