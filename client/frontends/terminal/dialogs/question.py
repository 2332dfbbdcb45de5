"""A question with a typed answer."""

from collections.abc import Callable
from functools import partial

from .....language import tr
from ....app.frontend import Shortcut
from ....text import wrapped
from ..canvas import ACCENT, BOLD, DIM, WARNING, Canvas
from ..cards import LARGE, draw_card
from ..field import Field
from ..screen import Key, Notice
from .dialog import Dialog


class Question(Dialog):
    """What was answered last time is offered, and the first key typed replaces it."""

    def __init__(
        self,
        question: str,
        default: str,
        problem: str,
        secret: bool,
        until: Callable[[], bool],
        instead: Shortcut | None = None,
    ) -> None:
        self.question = question
        self.default = default
        self.notice = Notice(problem, WARNING)
        self.field = Field(200, secret=secret)
        self.until = until
        self.instead = instead

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.box()
        rows = len(wrapped(self.question, inside.width))
        fan, asked = inside.stack(4, 4 + rows)
        for index, card in enumerate(("AS", "2H", "4C", "KD")):
            draw_card(fan.middle(28), 7 * index, LARGE, card)
        y = asked.paragraph(1, self.question, BOLD, centred=True)
        line = asked.middle(40).part(y=y).box(style=ACCENT).part(1, 0, 36)
        if not self.field.text:
            line.write(0, 0, self.default, DIM)
        self.field.draw(line)

    def keys(self) -> list[Key]:
        offered = self.default and not self.field.text
        go_on = tr("go on as {name}", name=self.default) if offered else tr("go on")
        return [
            Key("Enter", go_on, lambda: self.close(self.field.text or self.default)),
            *(
                Key(key, choice.label, partial(self.close, choice.value))
                for key, choice in filter(None, [self.instead])
            ),
            Key("Esc", tr("back"), lambda: self.close(None)),
        ]

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)
