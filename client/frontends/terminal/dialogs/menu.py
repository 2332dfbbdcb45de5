"""A list to choose from."""

from functools import partial

from .....language import tr
from ....app.frontend import Choice, Menu
from ....text import clipped, padded, width_of
from ..canvas import ACCENT, BOLD, DIM, MARKED, WARNING, Canvas
from ..screen import Key, Notice
from .dialog import STEPS, Dialog, page_in


class MenuScreen(Dialog):
    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.until = menu.until
        self.notice = Notice(menu.problem, WARNING)
        self.choices = list(menu.choices())
        self.at = next((n for n, c in enumerate(self.choices) if c.value == menu.marked), 0)
        self.first = 0

    def refresh(self) -> None:
        """The mark stays on its choice while others come and go."""
        word, self.choices = self.choices[self.at].word, list(self.menu.choices())
        if [choice.word for choice in self.choices[self.at : self.at + 1]] != [word]:
            self.at = next((n for n, c in enumerate(self.choices) if c.word == word), 0)
        super().refresh()

    def draw(self, canvas: Canvas) -> None:
        page, y = page_in(canvas, self.menu.title), 0
        for text in self.menu.text():
            y = page.paragraph(y, text)
        rows = page.part(y=y + bool(y))
        fit = max(1, rows.height - (len(self.choices) > rows.height))
        self.first = max(
            0, min(max(self.first, self.at - fit + 1), self.at, len(self.choices) - fit)
        )
        width = max((width_of(choice.label) for choice in self.choices if choice.note), default=0)
        for y, number in enumerate(range(self.first, min(self.first + fit, len(self.choices)))):
            self._draw_choice(rows.part(y=y, height=1), number, width)
        if (below := len(self.choices) - self.first - fit) > 0:
            rows.write(
                4, fit, tr("↓ {count} more", count=below), DIM, partial(self.typed, "pagedown")
            )

    def _draw_choice(self, row: Canvas, number: int, width: int) -> None:
        choice, marked = self.choices[number], number == self.at
        click = partial(self._pick, choice)
        x = row.write(
            0, 0, f"{'›' if marked else ' '} {number + 1 if number < 9 else ' '} ", ACCENT, click
        )
        label = clipped(f" {padded(choice.label, width)} ", row.width - x)
        x = row.write(x, 0, label, f"{MARKED} {BOLD}" if marked else "", click)
        row.write(x + 1, 0, clipped(choice.note, row.width - x - 1), "" if marked else DIM, click)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("move")),
            Key("Enter", tr("choose"), lambda: self._pick(self.choices[self.at])),
            Key("Esc", self.menu.back or tr("back"), lambda: self.close(None)),
        ]

    def typed(self, key: str) -> None:
        if key in STEPS:
            self.at = max(0, min(len(self.choices) - 1, self.at + STEPS[key]))
        elif len(key) == 1 and "1" <= key <= "9" and int(key) <= len(self.choices):
            self._pick(self.choices[int(key) - 1])
        elif key.lower() in ("y", "n"):
            for choice in self.choices:
                if choice.word in ("yes", "no") and choice.word[0] == key.lower():
                    self._pick(choice)

    def _pick(self, choice: Choice) -> None:
        self.close(choice.value)
