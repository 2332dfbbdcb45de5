"""This process's own input and output, as a full screen or as plain lines."""

import os
import sys
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from ..client.app.language import chosen_tag
from .flags import Look
from .home import remember

if TYPE_CHECKING:
    from ..client.app.frontend import Frontend
    from ..client.frontends.plain.frontend import Plain


class Console:
    """Between one `shown` and the next, the terminal is as the user had it."""

    def __init__(self, look: Look, interrupt: Callable[[], object]) -> None:
        self.ascii = look.ascii or not writes_unicode()
        # What Ctrl-C does just now.
        self.interrupt = interrupt
        # One for the whole run, since it holds what has been read of a script.
        self.plain: Plain | None = None
        terminal = sys.stdin.isatty() and sys.stdout.isatty()
        if look.plain or not terminal or os.environ.get("TERM") == "dumb":
            from ..client.frontends.plain import frontend

            self.plain = frontend.Plain(self.ascii)

    @asynccontextmanager
    async def shown(self) -> AsyncGenerator["Frontend"]:
        if self.plain:
            _speak_on(self.plain)
            with self.interrupting(self.plain.interrupt):
                yield self.plain
            return
        from ..client.frontends.terminal.frontend import FullScreen

        screen = FullScreen(self.ascii, colour=not os.environ.get("NO_COLOR"))
        _speak_on(screen)
        async with screen.display.running():
            with self.interrupting(screen.interrupt):
                yield screen

    @contextmanager
    def interrupting(self, do: Callable[[], object]) -> Generator[None]:
        before, self.interrupt = self.interrupt, do
        try:
            yield
        finally:
            self.interrupt = before

    async def take_ahead(self) -> list[str]:
        """The rest of a line that has answered more than one question."""
        ahead: list[str] = []
        while self.plain and self.plain.lines.has_more:
            ahead.append(await self.plain.lines.next() or "")
        return ahead

    def put_ahead(self, ahead: list[str]) -> None:
        if self.plain:
            for line in reversed(ahead):
                self.plain.lines.put_back(line)


def _speak_on(frontend: "Frontend") -> None:
    """In the language of the screen before, or else of the command line."""
    if tag := chosen_tag():
        frontend.speak(tag)
    if not frontend.piped:
        frontend.keep_language = partial(remember, "language")


def writes_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")
