"""`MenuScreen`: a menu on the full screen."""

from functools import partial

from ....language import tr
from ....protocol.text import search_key
from ...app.frontend import Choice, Menu
from ...games.typed_input import parse_command, to_latin_keys
from ...qr import qr_size
from ...text import clip_text, pad_text, text_width, wrap_text
from .canvas import ACCENT, BOLD, DIM, SELECTED, WARNING, Canvas
from .dialogs import SCROLL_STEPS, Dialog, draw_page_frame, qr_fits, scroll_to
from .screen import KeyBinding, Notice

# The columns that a list needs beside a QR code.
MIN_COLUMNS_WITH_NOTES, MIN_COLUMNS_WITHOUT_NOTES = 64, 38
MAX_SHORT_LIST = 8
# A note that is too long for its row is shown below the list while its choice is selected. In the
# row it is clipped if this many columns are free, and otherwise left out.
MIN_CLIPPED_NOTE_COLUMNS = 40
MAX_NOTE_ROWS = 2
# The columns of a row that are neither label nor note.
MARGIN_COLUMNS = 7


class MenuScreen(Dialog):
    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.until = menu.until
        self.notice = Notice(menu.problem, WARNING)
        self.choices = list(menu.choices())
        values = [choice.value for choice in self.choices]
        is_given = menu.selected is not None and menu.selected in values
        self.selected = values.index(menu.selected) if is_given else 0
        self.first_row = 0
        self._search = ""
        # Other menus allow typing ahead, but a yes must not come from the last screen's key.
        asks_yes = any(choice.word == "yes" for choice in self.choices)
        shortcuts = [shortcut.key.lower() for shortcut in menu.shortcuts()]
        self.single_keys = ("click", *shortcuts, *(["enter"] if asks_yes else []))

    def refresh(self) -> None:
        """Reload the choices, and keep the same one selected while others come and go."""
        word, self.choices = self.choices[self.selected].word, list(self.menu.choices())
        if [choice.word for choice in self.choices[self.selected : self.selected + 1]] != [word]:
            self.selected = next(
                (index for index, choice in enumerate(self.choices) if choice.word == word), 0
            )
        super().refresh()

    def draw(self, canvas: Canvas) -> None:
        page = draw_page_frame(canvas, self.menu.title)
        if self._has_room_for_code(page, link := self.menu.link()):
            width = page.width - qr_size(link)[0]
            page.part(width).qr(link)
            page = page.part(width=width - 2)
        self._draw_list(page)

    def _has_room_for_code(self, page: Canvas, link: str) -> bool:
        """A short list makes room for the QR code by showing only the selected choice's note."""
        if qr_fits(link, page, beside=MIN_COLUMNS_WITH_NOTES + 2):
            return True
        if len(self.choices) > MAX_SHORT_LIST or not qr_fits(
            link, page, beside=MIN_COLUMNS_WITHOUT_NOTES + 2
        ):
            return False
        width = page.width - qr_size(link)[0] - 2
        text_rows = sum(len(wrap_text(line, width)) for line in self.menu.text())
        return text_rows + len(self.choices) + 2 <= page.height

    def _draw_list(self, page: Canvas) -> None:
        label_width = max(
            (text_width(choice.label) for choice in self.choices if choice.note), default=0
        )
        note_width = page.width - MARGIN_COLUMNS - label_width
        long_notes = [
            choice for choice in self.choices if text_width(choice.note) > max(0, note_width)
        ]
        note_rows = max(
            (len(wrap_text(choice.note, page.width)) for choice in long_notes), default=0
        )
        note_rows = min(note_rows, MAX_NOTE_ROWS)
        if self.choices[self.selected] in long_notes:
            page.paragraph(page.height - note_rows, self.choices[self.selected].note, DIM)
        page = page.part(height=page.height - note_rows)
        # However long the text is, some choices stay in sight.
        above, y = page.part(height=page.height - min(len(self.choices), 3)), 0
        for text in self.menu.text():
            y = above.paragraph(y, text)
        spare = page.height - y - len(self.choices)
        self._draw_rows(
            page.part(y=min(y + bool(y and spare > 0), above.height)), label_width, note_width
        )

    def _draw_rows(self, canvas: Canvas, label_width: int, note_width: int) -> None:
        """Draw the choices, with their headings if everything fits."""
        # Each row is a choice's index, or a heading.
        rows: list[int | str] = [
            row
            for number, choice in enumerate(self.choices)
            for row in ([choice.heading, number] if choice.heading else [number])
        ]
        if len(rows) > canvas.height:
            rows = [*range(len(self.choices))]
        visible = max(1, canvas.height - (len(rows) > canvas.height))
        selected = rows.index(self.selected)
        self.first_row = scroll_to(selected, self.first_row, visible, len(rows))
        for y, row in enumerate(rows[self.first_row : self.first_row + visible]):
            if isinstance(row, str):
                canvas.write(0, y, clip_text(row, canvas.width), DIM)
            else:
                self._draw_choice(canvas.part(y=y, height=1), row, label_width, note_width)
        if (below := len(rows) - self.first_row - visible) > 0:
            more = tr("↓ {count} more", count=below)
            canvas.write(4, visible, more, DIM, partial(self.handle_key, "pagedown"))

    def _draw_choice(self, row: Canvas, number: int, label_width: int, note_width: int) -> None:
        choice, is_selected = self.choices[number], number == self.selected
        click = partial(self._pick, choice)
        pointer = "›" if is_selected else " "
        digit = number + 1 if number < 9 else " "
        x = row.write(0, 0, f"{pointer} {digit} ", ACCENT, click)
        label = clip_text(f" {pad_text(choice.label, label_width)} ", row.width - x)
        x = row.write(x, 0, label, f"{SELECTED} {BOLD}" if is_selected else "", click)
        fits = text_width(choice.note) <= note_width or note_width >= MIN_CLIPPED_NOTE_COLUMNS
        note = clip_text(choice.note if fits else choice.short_note, max(0, note_width))
        row.write(x + 1, 0, note, "" if is_selected else DIM, click)

    def keys(self) -> list[KeyBinding]:
        return [
            KeyBinding("↑↓", tr("move")),
            *([KeyBinding("A-Z", tr("find"))] if self.menu.searchable else []),
            KeyBinding("Enter", tr("choose"), lambda: self._pick(self.choices[self.selected])),
            *(
                KeyBinding(key, choice.label, partial(self._pick, choice))
                for key, choice in self.menu.shortcuts()
            ),
            KeyBinding("Esc", self.menu.back or tr("back"), lambda: self.close(None)),
        ]

    def handle_key(self, key: str) -> None:
        if self.menu.searchable and len(key) == 1 and not key.isdecimal():
            self._find_by_letter(key)
            return
        self._search = ""
        word = parse_command(key) if len(key) == 1 else ""
        key = to_latin_keys(key)
        if key in SCROLL_STEPS:
            self.selected = max(0, min(len(self.choices) - 1, self.selected + SCROLL_STEPS[key]))
        elif len(key) == 1 and "1" <= key <= "9" and int(key) <= len(self.choices):
            self._pick(self.choices[int(key) - 1])
        elif (word := {"y": "yes", "n": "no"}.get(key, word)) in ("yes", "no"):
            for choice in self.choices:
                if choice.word == word:
                    self._pick(choice)

    def _find_by_letter(self, letter: str) -> None:
        """Extend the search by a letter, or start a new search if that finds nothing."""
        for prefix in (self._search + letter, letter):
            for number, choice in enumerate(self.choices):
                if search_key(choice.label).startswith(search_key(prefix)):
                    self.selected, self._search = number, prefix
                    return

    def _pick(self, choice: Choice) -> None:
        self.close(choice.value)
