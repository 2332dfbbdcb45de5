"""The screens that ask or tell one thing: a question, a menu, a page of text, a replay."""

from collections.abc import Callable
from functools import partial

from ...app.frontend import Choice, Menu
from ...app.replays import Moment
from ...text import clipped, padded, width_of, wrapped
from .canvas import ACCENT, BOLD, DIM, MARKED, WARNING, Canvas
from .cards import LARGE, draw_card
from .field import Field
from .screen import Key, Notice, Screen

BACKWARDS = {"up": -1, "wheel-up": -1, "pageup": -10, "home": -9999}
STEPS = {**BACKWARDS, "down": 1, "wheel-down": 1, "pagedown": 10, "end": 9999}


def _page(canvas: Canvas, title: str) -> Canvas:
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
    def __init__(self, text: str) -> None:
        self.text = text

    def draw(self, canvas: Canvas) -> None:
        canvas.box().centre(canvas.height // 2 - 1, self.text)

    def keys(self) -> list[Key]:
        return [Key("Ctrl-C", "quit")]


class Question(Dialog):
    """What was answered last time is offered, and the first key typed replaces it."""

    def __init__(
        self, question: str, default: str, problem: str, secret: bool, until: Callable[[], bool]
    ) -> None:
        self.question = question
        self.default = default
        self.notice = Notice(problem, WARNING)
        self.field = Field(200, secret=secret)
        self.until = until

    def draw(self, canvas: Canvas) -> None:
        fan, asked = canvas.box().stack(4, 5)
        for index, card in enumerate(("AS", "2H", "4C", "KD")):
            draw_card(fan.middle(28), 7 * index, LARGE, card)
        asked.centre(1, self.question, BOLD)
        line = asked.middle(40).part(y=2).box(style=ACCENT).part(1, 0, 36)
        if not self.field.text:
            line.write(0, 0, self.default, DIM)
        self.field.draw(line)

    def keys(self) -> list[Key]:
        go_on = f"go on as {self.default}" if self.default and not self.field.text else "go on"
        return [
            Key("Enter", go_on, lambda: self.close(self.field.text or self.default)),
            Key("Esc", "back", lambda: self.close(None)),
        ]

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)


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
        page, y = _page(canvas, self.menu.title), 0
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
            rows.write(4, fit, f"↓ {below} more", DIM, partial(self.typed, "pagedown"))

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
            Key("↑↓", "move"),
            Key("Enter", "choose", lambda: self._pick(self.choices[self.at])),
            Key("Esc", self.menu.back, lambda: self.close(None)),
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


class Page(Dialog):
    def __init__(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.title = title
        self.lines = lines
        self.until = until
        self.first = 0

    def draw(self, canvas: Canvas) -> None:
        page = _page(canvas, self.title)
        lines = [part for line in self.lines for part in wrapped(line, page.width, " " * 6)]
        self.first = max(0, min(self.first, len(lines) - page.height))
        for y, line in enumerate(lines[self.first :]):
            page.write(0, y, line)
        if (below := len(lines) - self.first - page.height) > 0:
            canvas.write(
                4, canvas.height - 1, f" ↓ {below} more ", "", partial(self.typed, "pagedown")
            )

    def keys(self) -> list[Key]:
        return [Key("↑↓", "scroll"), Key("Esc", "back", lambda: self.close(None), ("esc", "enter"))]

    def typed(self, key: str) -> None:
        self.first = max(0, self.first + STEPS.get(key, 0))


class ReplayScreen(Screen):
    def __init__(self, title: str, moments: list[Moment]) -> None:
        self.title = title
        self.moments = moments
        self.at = 0

    def heading(self) -> str:
        return self.title

    def draw(self, canvas: Canvas) -> None:
        page, y = _page(canvas, f"Step {self.at + 1} of {len(self.moments)}"), 0
        happened, table = self.moments[self.at]
        for line in table:
            y = page.paragraph(y, line, BOLD)
        y += 1
        for line in happened[-max(1, page.height - y - 1) :]:
            y = page.paragraph(y, line)

    def keys(self) -> list[Key]:
        return [
            Key("→", "next", partial(self.typed, "down"), ("right", "enter", " ")),
            Key("←", "previous", partial(self.typed, "up"), ("left", "backspace")),
            Key("Home", "start", partial(self.typed, "home")),
            Key("End", "end", partial(self.typed, "end")),
            Key("Esc", "back", lambda: self.close(None), ("esc", "q")),
        ]

    def typed(self, key: str) -> None:
        self.at = max(0, min(len(self.moments) - 1, self.at + STEPS.get(key, 0)))
