"""`cardhall host`, `lesson` and `tournament`: a hall, with a screen for its host.

Two processes share the work, so that drawing the screen never delays a table:

- This process runs the hall. It starts the child, and restarts it if it dies.
- The child (processes/screen.py) shows the host's screen, and is a client like any other.

A lesson starts in these steps:

1. `run_meet` reads the class list, builds the fields of an `open_meet` request, and checks them.
2. `host_hall` opens the hall, starts the child, and sends it those fields in `StartScreen`.
3. The child enters the hall as its host, sends `open_meet`, and shows the lesson's board. From here
   on all is in the protocol: pupils `join`, and the host's `steer` starts their games. The hall
   handles `open_meet` and `steer` in server/handlers/meets.py.

This process is told the lesson's code only so that a restarted screen shows the same lesson.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

import click

from ...client.app.language import current_language_tag
from ...engine.game import Game, Options
from ...language import tr
from ...protocol.text import check_name, strip_controls
from ..console import Console, run_on_console
from ..halls import report_upgrade
from ..names import player_name_on_console
from ..options import DisplayOptions, HostingOptions
from ..processes.messages import (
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
)
from ..processes.spawn import ChildConnection, RestartBackoff, spawn_child
from .opening import PublicHall, marks_reminder, open_public_hall
from .terminal import save_terminal

# The hall closes after its screen has died so many times in a row, unless somebody is playing.
MAX_SCREEN_FAILURES = 5

# The child's last message, or None if it died without one.
_ScreenExit = Finished | FatalError | RetryableError | None


def run_host(name: str | None, hosting: HostingOptions, display: DisplayOptions) -> str | None:
    """Host a hall until it closes. Return a reminder of how to get any marks."""
    name = name and check_name(name)

    async def run(console: Console) -> str:
        return await host_hall(console, await player_name_on_console(console, name), hosting)

    return run_on_console(display, run)


def run_meet(
    game: type[Game],
    name: str,
    *,
    options: Options,
    class_: str | None,
    roster: str | None,
    encoding: str | None,
    hosting: HostingOptions,
    display: DisplayOptions,
    **fields: Any,
) -> str | None:
    """Host a lesson or tournament until the hall closes. Return a reminder of how to get the marks.

    `name` is the host's, and `roster` is the path of a class list. `fields` are the other fields of
    the `open_meet` request, such as `format` and `minutes`.
    """
    from ..class_list import checked_class_list
    from .preparing import prepare_meet

    # Report mistakes before anything opens.
    name = check_name(name)
    game.fill_options(options)
    fields |= {"game": game.name, "options": options, "class": class_, "title": hosting.title}

    async def run(console: Console) -> str | None:
        if roster is not None:
            if not (class_list := await checked_class_list(console, roster, class_, encoding)):
                return None
            fields.update(roster=class_list.names, name_parts=class_list.name_parts)
            fields["class"] = class_ or class_list.class_
        await prepare_meet(console, hosting, fields)
        return await host_hall(console, name, hosting, fields)

    return run_on_console(display, run)


async def host_hall(
    console: Console, name: str, hosting: HostingOptions, meet_fields: dict[str, Any] | None = None
) -> str:
    """Run a hall and its host's screen. Return a reminder of how to get any marks, or "".

    No frontend may be open on the console, because the child takes over the terminal.
    """
    title, opened_at = tr("{name}'s hall", name=name), time.time()
    if meet_fields and meet_fields["format"] == "lesson":
        title = meet_fields.get("class") or title
        hosting = hosting._replace(no_chat=True)
    _print_line(console, tr("Opening the hall…"))
    with report_upgrade(partial(_print_line, console)):
        async with open_public_hall(hosting, title) as hall:
            await _ScreenSupervisor(console, hall, name, hosting.password, meet_fields).run()
    return marks_reminder(hosting.data, opened_at)


class _ScreenSupervisor:
    """Keeps the child with the host's screen running, and answers its messages."""

    def __init__(
        self,
        console: Console,
        hall: PublicHall,
        name: str,
        password: str | None,
        meet_fields: dict[str, Any] | None,
    ) -> None:
        self._console = console
        self._hall = hall
        self._name = name
        self._password = password
        self._meet_fields = meet_fields
        # The child reports these two.
        self._host_id = ""
        self._meet_code: str | None = None

    async def run(self) -> None:
        """Return when the hall should close."""
        backoff = RestartBackoff()
        while not isinstance(outcome := await self._run_child(), Finished):
            if isinstance(outcome, FatalError):
                raise click.ClickException(outcome.message)
            if outcome:
                _print_line(self._console, outcome.message)
            delay = backoff.next_delay()
            if backoff.failures_in_a_row >= MAX_SCREEN_FAILURES and not self._other_players():
                raise click.ClickException(tr("The screen keeps stopping: try cardhall serve."))
            message = tr("The screen has stopped, and will be back. The games go on.")
            _print_line(self._console, message)
            await asyncio.sleep(delay)
        self._console.put_back_input(outcome.pending_input)
        if outcome.wait_for_others:
            await self._wait_for_other_players()

    async def _run_child(self) -> _ScreenExit:
        """Start one child, and return when it has exited."""
        full_screen = not self._console.plain
        restore_terminal = save_terminal() if full_screen else None
        outcome = None
        try:
            # In plain mode this process reads the input, so that a child's death loses no line.
            async with spawn_child(share_stdin=full_screen, share_stdout=True) as child:
                with self._console.handle_ctrl_c(lambda: child.send(Interrupt())):
                    child.send(await self._start_message())
                    self._hall.invitation.on_change = lambda: child.send(self._invitation_message())
                    outcome = await self._handle_messages(child)
        finally:
            # A child that stops in good order restores the terminal itself.
            if restore_terminal and not isinstance(outcome, Finished | FatalError):
                restore_terminal()
        return outcome

    async def _start_message(self) -> StartScreen:
        plain = self._console.plain
        return StartScreen(
            hall=self._hall.address,
            password=self._password,
            host_key=self._hall.read_host_key(),
            name=self._name,
            meet_fields=self._meet_fields,
            meet_code=self._meet_code,
            invitation=self._invitation_message(),
            language=current_language_tag(),
            plain=bool(plain),
            piped=bool(plain and plain.piped),
            ascii=self._console.ascii,
            pending_input=await self._console.take_pending_input(),
        )

    def _invitation_message(self) -> ShowInvitation:
        invitation, page_url = self._hall.invitation, self._hall.server.page_url
        is_script = self._console.plain and self._console.plain.piped
        lines = invitation.lines if is_script else invitation.screen_lines
        return ShowInvitation(lines, invitation.command, page_url, invitation.notice)

    async def _handle_messages(self, child: ChildConnection) -> _ScreenExit:
        reading: asyncio.Task[None] | None = None
        try:
            while True:
                match message := await child.receive():
                    case HostEntered():
                        self._name, self._host_id = message.name, message.player
                    case MeetOpened(code):
                        self._meet_code = code
                    case ReadLine(secret):
                        reading = asyncio.create_task(self._forward_line(child, secret))
                    case ListOtherPlayers():
                        child.send(OtherPlayers(self._other_players()))
                    case Finished() | FatalError() | RetryableError() | None:
                        return message
                    case _:
                        pass
        finally:
            if reading:
                reading.cancel()

    async def _forward_line(self, child: ChildConnection, secret: bool) -> None:
        assert self._console.plain
        lines = self._console.plain.lines
        line = await lines.next(secret=secret)
        child.send(InputLine("" if lines.ended else f"{line}\n"))

    def _other_players(self) -> list[str]:
        """Return the names of the connected players who have a seat, apart from the host."""
        names_by_id = self._hall.server.hall.seated()
        return [name for player_id, name in names_by_id.items() if player_id != self._host_id]

    async def _wait_for_other_players(self) -> None:
        message = tr("The input has ended. The hall stays open until the others have left.")
        _print_line(self._console, message)
        ctrl_c = asyncio.Event()
        with self._console.handle_ctrl_c(ctrl_c.set):
            while self._other_players():
                await asyncio.sleep(0.25)
                if ctrl_c.is_set():
                    raise click.Abort


def _print_line(console: Console, line: str) -> None:
    if console.plain:
        console.plain.lines.say(line)
    else:
        with suppress(OSError):
            print(strip_controls(line), flush=True)
