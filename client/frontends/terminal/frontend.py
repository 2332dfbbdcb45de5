"""The full screen, as the flows see it."""

from collections.abc import Callable
from typing import Any

from ....engine.twenty_four.practice import Practice
from ...app.frontend import Frontend, Menu
from ...app.replays import Moment
from ...app.session import Session
from ...errors import HallError
from ...games.twenty_four.practice import PracticePresenter
from .canvas import WARNING
from .dialogs import MenuScreen, Page, Question, ReplayScreen, Waiting
from .display import Display
from .games.twenty_four.practice import PracticeScreen
from .room.screen import RoomScreen
from .screen import Notice


class FullScreen(Frontend):
    symbols = True

    def __init__(self, ascii_only: bool, colour: bool) -> None:
        self.display = Display(ascii_only, colour, lambda: self.banner)

    def changed(self) -> None:
        self.display.changed()

    def interrupt(self) -> None:
        self.display.interrupt()

    def wait(self, text: str) -> None:
        self.display.hold(Waiting(text))

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
    ) -> str | None:
        return await self.display.show(Question(question, default, problem, secret, until))

    async def choose(self, menu: Menu) -> Any:
        return await self.display.show(MenuScreen(menu))

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        await self.display.show(Page(title, lines, until))

    async def replay(self, title: str, moments: list[Moment]) -> None:
        await self.display.show(ReplayScreen(title, moments))

    async def practise(self, practice: Practice) -> None:
        await self.display.show(PracticeScreen(PracticePresenter(practice, self.symbols)))

    async def sit(self, session: Session) -> None:
        screen = RoomScreen(session)
        while errand := await self.display.show(screen):
            try:
                await errand(self, session)
            except HallError as problem:
                screen.notice = Notice(problem.message, WARNING)
