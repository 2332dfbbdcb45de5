"""The screen of a meet's host: which view is up, and the keys that steer."""

from functools import partial
from time import monotonic

from .....language import tr
from ....app.flows.host.running import look_at, obey
from ....app.frontend import Frontend
from ....app.presenter.marks import Pupil
from ....app.presenter.meet import Command, MeetPresenter
from ....app.session import Session
from ....qr import qr_size
from ....text import wrapped
from ..canvas import BOLD, Canvas
from ..dialogs.code import fits
from ..screen import Key, Notice, Screen
from ..tones import STYLES
from .grid import Grid
from .projector import BESIDE_THE_CODE, draw_arrivals, draw_projector

KEYS: dict[Command, str] = {
    "start": "S",
    "pause": "P",
    "resume": "P",
    "next": "N",
    "end": "E",
    "qr": "Q",
    "more": "M",
}
# A heading, a box, the address and the keys take so many rows around a QR code.
AROUND_THE_CODE = 8
# Nobody presses a key here for minutes, so news must go by itself.
NEWS_SECONDS = 20


class MeetScreen(Screen):
    def __init__(self, shown: MeetPresenter) -> None:
        self.shown = shown
        # The teacher's board, while it is up.
        self.grid: Grid | None = None
        self._cramped = False
        self._news = Notice(), 0.0

    def tell(self, notice: Notice) -> None:
        self.notice, self._news = notice, (notice, monotonic())

    def refresh(self) -> None:
        self.shown.session.check()
        news, since = self._news
        if self.notice == news and monotonic() > since + NEWS_SECONDS:
            self.notice = Notice()
        if self.shown.seated:
            self.close(None)
        elif self.shown.returned:
            self.close(self._follow)
        elif self.grid:
            self.grid.refresh()

    def redraw_in(self) -> float | None:
        return 1 if self.shown.board["status"] == "running" or self.notice.text else None

    def heading(self) -> list[str]:
        return [*self.shown.heading(), self.shown.clock(), self.shown.stage()]

    def paint(self, canvas: Canvas, banner: str) -> None:
        """In a small window the QR code has its whole height, and all else stands beside it."""
        link = self.shown.link()
        arriving = self.shown.board["status"] == "waiting" and not self.grid
        self._cramped = (
            arriving
            and fits(link, canvas, BESIDE_THE_CODE, 1)
            and not fits(link, canvas, BESIDE_THE_CODE + 6, AROUND_THE_CODE)
        )
        if self._cramped:
            columns, rows = qr_size(link)
            canvas.part(0, (canvas.height - 1 - rows) // 2, columns).qr(link)
            canvas.write(0, canvas.height - 1, link, BOLD)
            canvas = canvas.part(columns, height=canvas.height - 1)
        super().paint(canvas, "")

    def draw(self, canvas: Canvas) -> None:
        status, tone = self.shown.status()
        if status:
            line = canvas.middle(canvas.width - 2)
            top = canvas.height - len(wrapped(status, line.width))
            line.paragraph(top, status, STYLES[tone])
            canvas = canvas.part(height=top)
        if self.grid:
            self.grid.draw(canvas)
        elif self._cramped:
            draw_arrivals(canvas.middle(canvas.width - 2), self.shown, with_ways_in=False)
        else:
            draw_projector(canvas, self.shown)

    def keys(self) -> list[Key]:
        steering = [
            Key(KEYS[command], label, partial(self._obey, command))
            for command, label in self.shown.commands().items()
            if not (command == "qr" and (self._cramped or self.grid))
        ]
        if self.grid:
            back = Key("Tab", tr("projector"), self._turn, ("tab", "esc"))
            return [*self.grid.keys(), *steering, back]
        leave = Key("Esc", tr("back"), lambda: self.close(None))
        return [*steering, Key("Tab", tr("your board"), self._turn), leave]

    def typed(self, key: str) -> None:
        if self.grid:
            self.grid.typed(key)

    def _turn(self) -> None:
        self.notice = Notice()
        self.grid = None if self.grid else Grid(self.shown, self._look_at)

    def _obey(self, command: Command) -> None:
        async def errand(frontend: Frontend, session: Session) -> None:
            await obey(frontend, self.shown, command)

        self.notice = Notice()
        self.close(errand)

    def _look_at(self, pupil: Pupil) -> None:
        async def errand(frontend: Frontend, session: Session) -> None:
            await look_at(frontend, self.shown, pupil)

        self.notice = Notice()
        self.close(errand)

    async def _follow(self, frontend: Frontend, session: Session) -> None:
        await self.shown.follow()
