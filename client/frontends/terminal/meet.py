"""The screen of a meet's host: the board of pupils, and the keys that steer the meet."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from ....language import tr
from ...app.flows.host.running import look_at, run_command
from ...app.frontend import Frontend
from ...app.presenter.marks import Pupil, legend, pupils_on
from ...app.presenter.meet import Command, MeetPresenter
from ...app.session import Session
from ...qr import qr_size
from ...text import clipped, fitted, padded, width_of, wrapped
from .canvas import ACCENT, BOLD, DIM, MARKED, STYLES, Canvas
from .dialogs import STEPS, fits
from .projector import BESIDE_THE_CODE, draw_arrivals, draw_projector
from .screen import Key, Notice, Screen

# JOINED

# The columns that a pupil's line needs, and the least and most of them that go to the name.
LINE = 56
SHORT_NAME, LONG_NAME = 12, 24
NOTES = 22


class Grid:
    def __init__(self, shown: MeetPresenter, look_at: Callable[[Pupil], None]) -> None:
        self._shown = shown
        self._look_at = look_at
        self._pupils: list[Pupil] = []
        self._at = self._first = 0
        self._rows = 1
        # Until the mark is moved it stays on top, where those who need help turn up.
        self._on: str | None = None
        self.refresh()

    def refresh(self) -> None:
        self._pupils = pupils_on(self._shown.live(public=False))
        names = [pupil.name for pupil in self._pupils]
        self._at = names.index(self._on) if self._on in names else min(self._at, len(names) - 1)
        self._at = max(0, self._at)

    def keys(self) -> list[Key]:
        if not self._pupils:
            return []
        return [Key("Enter", tr("open"), partial(self._look_at, self._pupils[self._at]))]

    def typed(self, key: str) -> None:
        step = {**STEPS, "left": -self._rows, "right": self._rows}.get(key)
        if step and self._pupils:
            self._at = max(0, min(len(self._pupils) - 1, self._at + step))
            self._on = self._pupils[self._at].name if self._at else None

    def draw(self, canvas: Canvas) -> None:
        board = self._shown.board
        here = tr("{present} of {count} here", present=board["present"], count=len(self._pupils))
        page = canvas.box(fitted([tr("Your board"), here], canvas.width - 5))
        signs = [f"{mark.sign} {mark.word}" for mark in legend(self._pupils)]
        unbroken = "  ".join(sign.replace(" ", "\N{NO-BREAK SPACE}") for sign in signs)
        below = wrapped(unbroken, page.width - 2) if signs else []
        for y, line in enumerate(below, page.height - len(below)):
            page.write(1, y, line, DIM)
        if (more := self._draw_pupils(page.part(height=page.height - len(below)))) > 0:
            label = tr("↓ {count} more", count=more)
            canvas.write(4, canvas.height - 1, f" {label} ", "", partial(self.typed, "pagedown"))

    def _draw_pupils(self, page: Canvas) -> int:
        """In as many columns as they need and there is room for. Returns how many are left."""
        pupils, self._rows = self._pupils, max(1, page.height)
        columns = max(1, min(page.width // LINE, -(-len(pupils) // self._rows)))
        fit, width = columns * self._rows, page.width // columns
        self._first = max(0, min(max(self._first, self._at - fit + 1), self._at, len(pupils) - fit))
        hands = self._shown.board["info"]["rounds"]
        longest = max((width_of(pupil.name) for pupil in pupils), default=0)
        names = min(longest, LONG_NAME, max(SHORT_NAME, width - hands - NOTES - 9))
        for place, pupil in enumerate(pupils[self._first : self._first + fit]):
            line = page.part(place // self._rows * width, place % self._rows, width - 1, 1)
            self._draw_pupil(line, pupil, names, hands, self._first + place == self._at)
        return len(pupils) - self._first - fit

    def _draw_pupil(self, line: Canvas, pupil: Pupil, names: int, hands: int, marked: bool) -> None:
        click, style = partial(self._look_at, pupil), STYLES[pupil.tone]
        line.write(0, 0, " " * line.width, "", click)
        x = line.write(0, 0, "›" if marked else " ", ACCENT, click)
        name = padded(clipped(pupil.name, names), names)
        x = line.write(x, 0, name, f"{MARKED} {BOLD}" if marked else style, click) + 1
        if pupil.points:
            line.write(x, 0, "·" * hands, DIM, click)
            for at, mark in enumerate(pupil.marks):
                line.write(x + at, 0, mark.sign, STYLES[mark.tone], click)
            x = line.write(x + hands, 0, pupil.points.rjust(5), BOLD, click) + 1
        line.write(x, 0, fitted(pupil.notes, line.width - x, tr(", ")), style, click)


# JOINED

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
            await run_command(frontend, self.shown, command)

        self.notice = Notice()
        self.close(errand)

    def _look_at(self, pupil: Pupil) -> None:
        async def errand(frontend: Frontend, session: Session) -> None:
            await look_at(frontend, self.shown, pupil)

        self.notice = Notice()
        self.close(errand)

    async def _follow(self, frontend: Frontend, session: Session) -> None:
        await self.shown.follow()
