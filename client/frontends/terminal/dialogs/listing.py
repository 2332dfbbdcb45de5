"""A question whose answer is several lines, typed or pasted."""

from .....language import tr
from ....text import clipped
from ..canvas import ACCENT, DIM, WARNING, Canvas
from ..field import Field
from ..screen import Key, Notice
from ..tty.keyboard import LONGEST_PASTE
from .dialog import Dialog, page_in


class ListQuestion(Dialog):
    def __init__(self, question: str) -> None:
        self.question = question
        self.lines: list[str] = []
        self.field = Field(200)

    def draw(self, canvas: Canvas) -> None:
        page = page_in(canvas, self.question)
        numbered = [*enumerate(self.lines, 1)][1 - page.height :]
        for y, (number, line) in enumerate(numbered):
            x = page.write(0, y, f"{number:3} ", DIM)
            page.write(x, y, clipped(line, page.width - x))
        row = page.part(y=len(numbered))
        self.field.draw(row.part(row.write(0, 0, "  > ", ACCENT)))

    def keys(self) -> list[Key]:
        enter = Key("Enter", tr("next line") if self.field.text else tr("done"), self._enter)
        return [enter, Key("Esc", tr("back"), lambda: self.close(None))]

    def typed(self, key: str) -> None:
        if key == "backspace" and self.lines and not self.field.text:
            self.field.set(self.lines.pop())
        else:
            self.field.press(key)

    def paste(self, text: str) -> None:
        # A paste is cut at that length, and lines that ended in CR LF have since become shorter.
        if len(text) + text.count("\n") >= LONGEST_PASTE:
            self.notice = Notice(tr("That is too much at once: paste it in parts."), WARNING)
        else:
            self.lines += filter(str.strip, (self.field.take() + text).split("\n"))
            self.notice = Notice()

    def _enter(self) -> None:
        if line := self.field.take().strip():
            self.lines.append(line)
        else:
            self.close("\n".join(self.lines))
