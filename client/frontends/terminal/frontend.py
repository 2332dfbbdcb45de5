"""The full screen, as the flows see it."""

from collections.abc import Callable
from typing import Any

from ....engine.twenty_four.practice import Practice
from ...app.frontend import Front, Menu
from ...app.replays import Moment
from ...app.session import Visit
from ...errors import HallError
from ...games.twenty_four.practice import PracticeScreen
from .canvas import WARNING
from .dialogs import MenuScreen, Page, Question, ReplayScreen, Waiting
from .display import Terminal
from .room import RoomScreen
from .screen import Notice


class FullScreen(Front):
    symbols = True

    def __init__(self, ascii_only: bool, colour: bool) -> None:
        self.terminal = Terminal(ascii_only, colour, lambda: self.banner)

    def changed(self) -> None:
        self.terminal.changed()

    def interrupt(self) -> None:
        self.terminal.interrupt()

    def wait(self, text: str) -> None:
        self.terminal.hold(Waiting(text))

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
    ) -> str | None:
        return await self.terminal.show(Question(question, default, problem, secret, until))

    async def choose(self, menu: Menu) -> Any:
        return await self.terminal.show(MenuScreen(menu))

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        await self.terminal.show(Page(title, lines, until))

    async def replay(self, title: str, moments: list[Moment]) -> None:
        await self.terminal.show(ReplayScreen(title, moments))

    async def practise(self, practice: Practice) -> None:
        await self.terminal.show(PracticeScreen(practice))

    async def sit(self, visit: Visit) -> None:
        screen = RoomScreen(visit)
        while errand := await self.terminal.show(screen):
            try:
                await errand(self, visit)
            except HallError as problem:
                screen.notice = Notice(problem.message, WARNING)
