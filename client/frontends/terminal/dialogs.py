"""The screens that ask or show one thing: a question, a page of text, a QR code, a replay."""

from collections.abc import Callable, Sequence
from functools import partial

from ....language import tr
from ...app.frontend import Shortcut
from ...app.replays import Moment
from ...qr import qr_size
from ...text import clipped, wrapped
from .canvas import ACCENT, BOLD, DIM, WARNING, Canvas
from .cards import LARGE, draw_card
from .field import Field
from .screen import Key, Notice, Screen
from .tty.keyboard import LONGEST_PASTE

# JOINED

BACKWARDS = {"up": -1, "wheel-up": -1, "pageup": -10, "home": -9999}
STEPS = {**BACKWARDS, "down": 1, "wheel-down": 1, "pagedown": 10, "end": 9999}


def page_in(canvas: Canvas, title: str) -> Canvas:
    inside = canvas.box(title)
    return inside.part(2, 1, inside.width - 4, inside.height - 1)


class Dialog(Screen):
    """It closes by itself once `until` is true."""

    until: Callable[[], bool] = bool

    def heading(self) -> str:
        return "cardhall"

    def refresh(self) -> None:
        if self.until():
            self.close(None)


class Waiting(Dialog):
    """With `until` it is a wait for someone else, which the player can give up."""

    def __init__(self, text: str, until: Callable[[], bool] = bool) -> None:
        self.text = text
        self.until = until

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.box().middle(canvas.width - 6)
        inside.paragraph(canvas.height // 2 - 1, self.text, centred=True)

    def keys(self) -> list[Key]:
        if self.until is bool:
            return [Key("Ctrl-C", tr("quit"))]
        return [Key("Esc", tr("stop waiting"), lambda: self.close(None))]


# JOINED


def fits(url: str, canvas: Canvas, beside: int = 0, below: int = 0) -> bool:
    """Whether the code can be drawn there, and leave so many columns and rows."""
    if not (url and canvas.sheet.pictures):
        return False
    columns, rows = qr_size(url)
    return columns + beside <= canvas.width and rows + below <= canvas.height


class CodeScreen(Dialog):
    """The address is asked again for each frame, since the host's may change."""

    def __init__(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        self.link = link
        self.until = until

    def paint(self, canvas: Canvas, banner: str) -> None:
        """A small window has no rows to spare for a heading and a bar of keys."""
        url = self.link()
        if fits(url, canvas, below=6) or not fits(url, canvas, below=1):
            super().paint(canvas, banner)
        else:
            self.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        url = self.link()
        if fits(url, canvas, below=1):
            code, address = canvas.stack(qr_size(url)[1], 1)
            code.qr(url)
        else:
            address, why = canvas.stack(1, 2)
            if canvas.sheet.pictures:
                why.paragraph(0, tr("Make this window larger to see the QR code."), DIM, True)
            else:
                why.paragraph(0, tr("A QR code cannot be drawn in ASCII."), DIM, True)
        address.centre(0, url, BOLD)

    def heading(self) -> str:
        return tr("Point a phone's camera at this, or type the address")

    def keys(self) -> list[Key]:
        return [Key("Esc", tr("back"), lambda: self.close(None))]

    def typed(self, key: str) -> None:
        self.close(None)


# JOINED


class Scroller:
    """Which of too many lines are in sight."""

    def __init__(self) -> None:
        self._first = 0

    def draw(self, box: Canvas, page: Canvas, lines: list[str]) -> None:
        self._first = max(0, min(self._first, len(lines) - page.height))
        for y, line in enumerate(lines[self._first : self._first + page.height]):
            page.write(0, y, line)
        if (below := len(lines) - self._first - page.height) > 0:
            more = tr("↓ {count} more", count=below)
            box.write(4, box.height - 1, f" {more} ", "", partial(self.press, "pagedown"))

    def press(self, key: str) -> bool:
        """Whether it is a key that scrolls."""
        self._first = max(0, self._first + STEPS.get(key, 0))
        return key in STEPS


class Page(Dialog):
    def __init__(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.title = title
        self.lines = lines
        self.until = until
        self.scroller = Scroller()

    def draw(self, canvas: Canvas) -> None:
        page = page_in(canvas, self.title)
        lines = [part for line in self.lines for part in wrapped(line, page.width, _hanging(line))]
        self.scroller.draw(canvas, page, lines)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", tr("scroll")),
            Key("Esc", tr("back"), lambda: self.close(None), ("esc", "enter")),
        ]

    def typed(self, key: str) -> None:
        self.scroller.press(key)


def _hanging(line: str) -> str:
    """The rest of an indented line goes further in."""
    return " " * 6 if line.startswith(" ") else ""


# JOINED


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


# JOINED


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


# JOINED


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


# JOINED


def draw_rules(canvas: Canvas, game: str, rules: Sequence[str], scroller: Scroller) -> None:
    page = canvas.box(tr("Rules of {game}", game=game)).part(1, 0, canvas.width - 4)
    lines = [line for paragraph in rules for line in ["", *wrapped(paragraph, page.width)]]
    scroller.draw(canvas, page, lines[page.height <= 13 :])
