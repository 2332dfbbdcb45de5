"""A list to choose from."""

from functools import partial

from .....language import tr
from ....app.frontend import Choice, Menu
from ....games.typed import in_latin
from ....qr import qr_size
from ....text import clipped, padded, width_of, wrapped
from ..canvas import ACCENT, BOLD, DIM, MARKED, WARNING, Canvas
from ..screen import Key, Notice
from .code import fits
from .dialog import STEPS, Dialog, page_in

# The columns that a list needs beside a QR code.
WITH_NOTES, WITHOUT_NOTES = 64, 38
SHORT_LIST = 6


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
        page = page_in(canvas, self.menu.title)
        if self._has_room_for_code(page, link := self.menu.link()):
            width = page.width - qr_size(link)[0]
            page.part(width).qr(link)
            page = page.part(width=width - 2)
            if page.width < WITH_NOTES:
                self._draw_list(page.part(height=page.height - 1), with_notes=False)
                page.write(0, page.height - 1, clipped(self.choices[self.at].note, page.width), DIM)
                return
        self._draw_list(page, with_notes=True)

    def _has_room_for_code(self, page: Canvas, link: str) -> bool:
        """A short list makes room for it, by showing only the marked choice's note."""
        if fits(link, page, beside=WITH_NOTES + 2):
            return True
        if len(self.choices) > SHORT_LIST or not fits(link, page, beside=WITHOUT_NOTES + 2):
            return False
        width = page.width - qr_size(link)[0] - 2
        text = sum(len(wrapped(line, width)) for line in self.menu.text())
        return text + len(self.choices) + 2 <= page.height

    def _draw_list(self, page: Canvas, with_notes: bool) -> None:
        # However long the text is, some choices stay in sight.
        above, y = page.part(height=page.height - min(len(self.choices), 3)), 0
        for text in self.menu.text():
            y = above.paragraph(y, text)
        rows = page.part(y=min(y + bool(y), above.height))
        fit = max(1, rows.height - (len(self.choices) > rows.height))
        self.first = max(
            0, min(max(self.first, self.at - fit + 1), self.at, len(self.choices) - fit)
        )
        width = max((width_of(choice.label) for choice in self.choices if choice.note), default=0)
        for y, number in enumerate(range(self.first, min(self.first + fit, len(self.choices)))):
            self._draw_choice(rows.part(y=y, height=1), number, width, with_notes)
        if (below := len(self.choices) - self.first - fit) > 0:
            rows.write(
                4, fit, tr("↓ {count} more", count=below), DIM, partial(self.typed, "pagedown")
            )

    def _draw_choice(self, row: Canvas, number: int, width: int, with_note: bool) -> None:
        choice, marked = self.choices[number], number == self.at
        click = partial(self._pick, choice)
        x = row.write(
            0, 0, f"{'›' if marked else ' '} {number + 1 if number < 9 else ' '} ", ACCENT, click
        )
        label = clipped(f" {padded(choice.label, width)} ", row.width - x)
        x = row.write(x, 0, label, f"{MARKED} {BOLD}" if marked else "", click)
        note = clipped(choice.note, row.width - x - 1) if with_note else ""
        row.write(x + 1, 0, note, "" if marked else DIM, click)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("move")),
            Key("Enter", tr("choose"), lambda: self._pick(self.choices[self.at])),
            *(
                Key(key, choice.label, partial(self._pick, choice))
                for key, choice in self.menu.shortcuts()
            ),
            Key("Esc", self.menu.back or tr("back"), lambda: self.close(None)),
        ]

    def typed(self, key: str) -> None:
        key = in_latin(key)
        if key in STEPS:
            self.at = max(0, min(len(self.choices) - 1, self.at + STEPS[key]))
        elif len(key) == 1 and "1" <= key <= "9" and int(key) <= len(self.choices):
            self._pick(self.choices[int(key) - 1])
        elif key in ("y", "n"):
            for choice in self.choices:
                if choice.word in ("yes", "no") and choice.word[0] == key:
                    self._pick(choice)

    def _pick(self, choice: Choice) -> None:
        self.close(choice.value)
