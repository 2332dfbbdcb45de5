"""The full screen, as the flows see it."""

from collections.abc import Callable
from typing import Any

from ....engine.twenty_four.practice import Practice
from ...app.frontend import Frontend, Menu
from ...app.replays import Moment
from ...app.session import Session
from ...errors import HallError
from ...games.twenty_four.practice import PracticePresenter
from .canvas import ACCENT, WARNING
from .dialogs import CodeScreen, MenuScreen, Page, Question, ReplayScreen, Waiting
from .display import Display
from .games.twenty_four.practice import PracticeScreen
from .room.screen import RoomScreen
from .screen import Notice, Screen


class FullScreen(Frontend):
    symbols = True

    def __init__(self, ascii_only: bool, colour: bool) -> None:
        self.display = Display(ascii_only, colour, lambda: self.banner)
        self._screen: Screen = Waiting("")
        self._notified = Notice()

    def changed(self) -> None:
        self.display.changed()

    def interrupt(self) -> None:
        self.display.interrupt()

    def wait(self, text: str) -> None:
        self.display.hold(Waiting(text))

    def notify(self, text: str) -> None:
        before, self._notified = self._notified, Notice(text, ACCENT)
        if text or self._screen.notice == before:
            self._screen.tell(self._notified)
        self.changed()

    async def show_link(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        await self._show(CodeScreen(link, until))

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
    ) -> str | None:
        return await self._show(Question(question, default, problem, secret, until))

    async def choose(self, menu: Menu) -> Any:
        return await self._show(MenuScreen(menu))

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        await self._show(Page(title, lines, until))

    async def replay(self, title: str, moments: list[Moment]) -> None:
        await self._show(ReplayScreen(title, moments))

    async def practise(self, practice: Practice) -> None:
        await self._show(PracticeScreen(PracticePresenter(practice, self.symbols)))

    async def sit(self, session: Session) -> None:
        screen = RoomScreen(session)
        while errand := await self._show(screen):
            try:
                await errand(self, session)
            except HallError as problem:
                screen.notice = Notice(problem.message, WARNING)

    async def _show(self, screen: Screen) -> Any:
        self._screen = screen
        return await self.display.show(screen)
