"""A list to choose from."""

from functools import partial

from ....language import tr
from ....protocol.text import search_key
from ...app.frontend import Choice, Menu
from ...games.typed import command_of, in_latin
from ...qr import qr_size
from ...text import clipped, padded, width_of, wrapped
from .canvas import ACCENT, BOLD, DIM, MARKED, WARNING, Canvas
from .dialogs import STEPS, Dialog, fits, page_in
from .screen import Key, Notice

# The columns that a list needs beside a QR code.
WITH_NOTES, WITHOUT_NOTES = 64, 38
SHORT_LIST = 8
# A note that does not fit stands below the list while its choice is marked. In its own row it is
# left out, unless so many columns of it can be shown.
WORTH_CUTTING = 40
NOTE_ROWS = 2
# The columns of a row that are neither label nor note.
MARGINS = 7


class MenuScreen(Dialog):
    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.until = menu.until
        self.notice = Notice(menu.problem, WARNING)
        self.choices = list(menu.choices())
        self.at = next((n for n, c in enumerate(self.choices) if c.value == menu.marked), 0)
        self.first = 0
        self._sought = ""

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
        self._draw_list(page)

    def _has_room_for_code(self, page: Canvas, link: str) -> bool:
        """A short list makes room for it, by showing only the marked choice's note."""
        if fits(link, page, beside=WITH_NOTES + 2):
            return True
        if len(self.choices) > SHORT_LIST or not fits(link, page, beside=WITHOUT_NOTES + 2):
            return False
        width = page.width - qr_size(link)[0] - 2
        text = sum(len(wrapped(line, width)) for line in self.menu.text())
        return text + len(self.choices) + 2 <= page.height

    def _draw_list(self, page: Canvas) -> None:
        width = max((width_of(choice.label) for choice in self.choices if choice.note), default=0)
        room = page.width - MARGINS - width
        crowded = [choice for choice in self.choices if width_of(choice.note) > max(0, room)]
        below = max((len(wrapped(choice.note, page.width)) for choice in crowded), default=0)
        below = min(below, NOTE_ROWS)
        if self.choices[self.at] in crowded:
            page.paragraph(page.height - below, self.choices[self.at].note, DIM)
        page = page.part(height=page.height - below)
        # However long the text is, some choices stay in sight.
        above, y = page.part(height=page.height - min(len(self.choices), 3)), 0
        for text in self.menu.text():
            y = above.paragraph(y, text)
        spare = page.height - y - len(self.choices)
        self._draw_rows(page.part(y=min(y + bool(y and spare > 0), above.height)), width, room)

    def _draw_rows(self, canvas: Canvas, width: int, room: int) -> None:
        """A row is a choice's number, or a heading, for which there may be no room."""
        rows: list[int | str] = [
            row
            for number, choice in enumerate(self.choices)
            for row in ([choice.heading, number] if choice.heading else [number])
        ]
        if len(rows) > canvas.height:
            rows = [*range(len(self.choices))]
        fit, at = max(1, canvas.height - (len(rows) > canvas.height)), rows.index(self.at)
        self.first = max(0, min(max(self.first, at - fit + 1), at, len(rows) - fit))
        for y, row in enumerate(rows[self.first : self.first + fit]):
            if isinstance(row, str):
                canvas.write(0, y, clipped(row, canvas.width), DIM)
            else:
                self._draw_choice(canvas.part(y=y, height=1), row, width, room)
        if (below := len(rows) - self.first - fit) > 0:
            more = tr("↓ {count} more", count=below)
            canvas.write(4, fit, more, DIM, partial(self.typed, "pagedown"))

    def _draw_choice(self, row: Canvas, number: int, width: int, room: int) -> None:
        choice, marked = self.choices[number], number == self.at
        click = partial(self._pick, choice)
        x = row.write(
            0, 0, f"{'›' if marked else ' '} {number + 1 if number < 9 else ' '} ", ACCENT, click
        )
        label = clipped(f" {padded(choice.label, width)} ", row.width - x)
        x = row.write(x, 0, label, f"{MARKED} {BOLD}" if marked else "", click)
        if width_of(choice.note) <= room or room >= WORTH_CUTTING:
            row.write(x + 1, 0, clipped(choice.note, room), "" if marked else DIM, click)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("move")),
            *([Key("A-Z", tr("find"))] if self.menu.by_name else []),
            Key("Enter", tr("choose"), lambda: self._pick(self.choices[self.at])),
            *(
                Key(key, choice.label, partial(self._pick, choice))
                for key, choice in self.menu.shortcuts()
            ),
            Key("Esc", self.menu.back or tr("back"), lambda: self.close(None)),
        ]

    def typed(self, key: str) -> None:
        if self.menu.by_name and len(key) == 1 and not key.isdecimal():
            self._seek(key)
            return
        self._sought, word, key = "", command_of(key) if len(key) == 1 else "", in_latin(key)
        if key in STEPS:
            self.at = max(0, min(len(self.choices) - 1, self.at + STEPS[key]))
        elif len(key) == 1 and "1" <= key <= "9" and int(key) <= len(self.choices):
            self._pick(self.choices[int(key) - 1])
        elif (word := {"y": "yes", "n": "no"}.get(key, word)) in ("yes", "no"):
            for choice in self.choices:
                if choice.word == word:
                    self._pick(choice)

    def _seek(self, letter: str) -> None:
        """A letter adds to those before it, or else begins another name."""
        for sought in (self._sought + letter, letter):
            for number, choice in enumerate(self.choices):
                if search_key(choice.label).startswith(search_key(sought)):
                    self.at, self._sought = number, sought
                    return

    def _pick(self, choice: Choice) -> None:
        self.close(choice.value)
