"""A game that has ended, a step at a time."""

from functools import partial

from .....language import tr
from ....app.replays import Moment
from ..canvas import BOLD, Canvas
from ..screen import Key, Screen
from .dialog import STEPS, page_in


class ReplayScreen(Screen):
    def __init__(self, title: str, moments: list[Moment]) -> None:
        self.title = title
        self.moments = moments
        self.at = 0

    def heading(self) -> str:
        return self.title

    def draw(self, canvas: Canvas) -> None:
        title = tr("Step {number} of {steps}", number=self.at + 1, steps=len(self.moments))
        page, y = page_in(canvas, title), 0
        happened, table = self.moments[self.at]
        for line in table:
            y = page.paragraph(y, line, BOLD)
        y += 1
        for line in happened[-max(1, page.height - y - 1) :]:
            y = page.paragraph(y, line)

    def keys(self) -> list[Key]:
        return [
            Key("→", tr("next"), partial(self.typed, "down"), ("right", "enter", " ")),
            Key("←", tr("previous"), partial(self.typed, "up"), ("left", "backspace")),
            Key("Home", tr("beginning"), partial(self.typed, "home")),
            Key("End", tr("end"), partial(self.typed, "end")),
            Key("Esc", tr("back"), lambda: self.close(None), ("esc", "q")),
        ]

    def typed(self, key: str) -> None:
        self.at = max(0, min(len(self.moments) - 1, self.at + STEPS.get(key, 0)))
