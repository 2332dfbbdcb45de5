"""The pane of a game that has none of its own: its words, and a field for typing moves."""

from typing import Any

from .....language import tr
from ....games.presenter import GamePresenter
from ....games.scene import Misread
from ..canvas import ACCENT, DIM, WARNING, Canvas
from ..field import Field
from ..screen import Key, Notice
from .commands import key_for
from .pane import Controls, Pane


class LinesPane(Pane[GamePresenter]):
    def __init__(self, controls: Controls, table: GamePresenter) -> None:
        super().__init__(controls, table)
        self.begin()

    def begin(self) -> None:
        self.field = Field(200)
        self._reader = self.table

    @property
    def typing(self) -> bool:
        return bool(self.field.text)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.part(1, 0, canvas.width - 2)
        y = _draw_lines(page, self.table.situation())
        if self.table.scene.legal:
            y = page.paragraph(y + 1, tr("Moves: {moves}.", moves=self.table.commands), DIM)
            line = page.part(y=min(y, page.height - 1))
            self.field.draw(line.part(line.write(0, 0, "> ", ACCENT)))

    def draw_result(self, canvas: Canvas, result: Any) -> None:
        _draw_lines(canvas, self.table.standings(result, self.table.voice))

    def keys(self) -> list[Key]:
        return [Key("Enter", tr("move"), self._enter)] if self.table.scene.legal else []

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def _enter(self) -> None:
        text = self.field.take()
        if key := key_for(text):
            self.controls.press(key)
            return
        try:
            entered = self._reader.read(text)
        except Misread as problem:
            self.controls.tell(Notice(str(problem), WARNING))
            return
        if isinstance(entered, str):
            self.controls.tell(Notice(entered))
        else:
            self.controls.move(entered)


def _draw_lines(canvas: Canvas, lines: list[str]) -> int:
    y = 1
    for line in lines:
        y = canvas.paragraph(y, line)
    return y
