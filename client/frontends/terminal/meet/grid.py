"""The teacher's board: a line for each pupil, a sign for each hand."""

from collections.abc import Callable
from functools import partial

from .....language import tr
from ....app.presenter.marks import Pupil, legend, pupils_on
from ....app.presenter.meet import MeetPresenter
from ....text import clipped, fitted, padded, width_of, wrapped
from ..canvas import ACCENT, BOLD, DIM, MARKED, Canvas
from ..dialogs.dialog import STEPS
from ..screen import Key
from ..tones import STYLES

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
