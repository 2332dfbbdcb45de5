"""Working on four cards, by keys or by clicks. The table and practice both use it."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from .....engine.cards import card_values
from .....engine.twenty_four.types import Action
from .....language import tr
from ....games.presenter import Misread
from ....games.twenty_four.reader import Reader
from ....text import width_of
from ..canvas import ACCENT, BOLD, DIM, MARKED, WARNING, Canvas
from ..cards import LARGE, Size, draw_card, size_for
from ..field import Field
from ..screen import Key, Notice
from .pane import Owner, key_for

OPERATORS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
_NUMBER = r"(\d+|\(-?[\d/]+\))"


def draw_cards(
    canvas: Canvas,
    size: Size,
    cards: list[str],
    left: list[Fraction] | None = None,
    pick: Callable[[Fraction], None] | None = None,
) -> None:
    """Four cards over their values. Those that are not among the numbers `left` are faint."""
    gap = 3 if size == LARGE else 2
    row, unused = canvas.middle(4 * size.width + 3 * gap), (left or []).copy()
    for index, (card, value) in enumerate(zip(cards, card_values(cards), strict=True)):
        free = left is None or value in unused
        if value in unused:
            unused.remove(Fraction(value))
        click = partial(pick, Fraction(value)) if pick and free else None
        x = index * (size.width + gap)
        draw_card(row, x, size, card, "" if free else DIM, click)
        row.part(x, size.height, size.width).centre(0, str(value), BOLD if free else DIM, click)


class StepEditor:
    """`done` gets each move that is entered."""

    def __init__(self, reader: Reader, owner: Owner, done: Callable[[Action], None]) -> None:
        self.reader = reader
        self.field = Field(200)
        self._done = done
        self._owner = owner
        self._last = ""

    def keys(self) -> list[Key]:
        """Enter itself is left to the owner's `typed`, which knows if it is in time."""
        return [
            Key("Enter", tr("step"), self.enter, ("click",)),
            Key("Ctrl-Z", tr("undo"), self._undo, ("c-z",)),
        ]

    def typed(self, key: str) -> None:
        if key == "up":
            self.field.set(self._last)
        else:
            self.field.press(key)

    def draw(self, canvas: Canvas) -> None:
        size, work = size_for(canvas), self.reader.work
        cards, operators, steps = canvas.stack(size.height + 1, 3 if size == LARGE else 1, 4)
        draw_cards(cards, size, self.reader.cards, work.numbers, self._pick)
        self._draw_operators(operators.middle(26))
        steps = steps.middle(min(steps.width - 2, 38))
        for y, line in enumerate(self.reader.steps()[-2:]):
            steps.write(0, y, line)
        x = steps.write(0, 2, tr("left:"), DIM) + 1
        for number in work.numbers:
            x = steps.write(x, 2, f" {number} ", MARKED, partial(self._pick, number)) + 1
        preview = work.preview(self.field.text)[:9]
        steps.write(0, 3, ">", ACCENT)
        if not (self.field.text or work.lines):
            prompts = [tr("type a step, or a whole answer"), tr("type here"), ""]
            steps.write(
                2, 3, next(each for each in prompts if width_of(each) <= steps.width - 2), DIM
            )
        self.field.draw(steps.part(2, 3, steps.width - 5 - len(preview)))
        steps.right(3, preview and f"= {preview}", DIM)

    def _draw_operators(self, canvas: Canvas) -> None:
        for index, (operator, shown) in enumerate(OPERATORS.items()):
            button, click = canvas.part(7 * index, 0, 5), partial(self._operate, operator)
            if button.height == 3:
                button.box(click=click).centre(0, shown, ACCENT, click)
            else:
                button.write(0, 0, f"[ {shown} ]", ACCENT, click)

    def _pick(self, number: Fraction) -> None:
        """A click types the number. After a number and an operator it makes the step."""
        text = str(number) if number.denominator == 1 and number >= 0 else f"({number})"
        before = self.field.text.strip()
        self.field.set(before + text if before.endswith((*OPERATORS, "(")) else text)
        if re.fullmatch(f"{_NUMBER}[-+*/]{_NUMBER}", self.field.text):
            self.enter()

    def _operate(self, operator: str) -> None:
        if before := self.field.text.rstrip("+-*/ "):
            self.field.set(before + operator)
        else:
            self._owner.tell(Notice(tr("Click a card, then an operator, then another card.")))

    def enter(self) -> None:
        if not (text := self.field.take().strip()):
            advice = tr("Type a step like 12/6 or a whole answer, or click on the cards.")
            self._owner.tell(Notice(advice))
            return
        try:
            self._take(text)
        except Misread as problem:
            self._owner.tell(Notice(str(problem), WARNING))

    def paste(self, text: str) -> None:
        """Several lines are steps. They stop at one that is not, which is left in the field."""
        first, *others = [line for line in text.split("\n") if line.strip()] or [""]
        self.field.paste(first)
        if not others:
            return
        for line in (self.field.take(), *others):
            try:
                if not self._take(line):
                    return
            except Misread as problem:
                self.field.paste(line)
                self._owner.tell(Notice(str(problem), WARNING))
                return

    def _take(self, text: str) -> bool:
        """Whether it was only a step. Raises `Misread`."""
        self._last = text
        self._owner.tell(Notice())
        if key := key_for(text):
            self._owner.press(key)
        elif isinstance(entered := self.reader.read(text), str):
            return True
        else:
            self._done(entered)
        return False

    def _undo(self) -> None:
        if not (self.field.take() or self.reader.work.undo()):
            self._owner.tell(Notice(tr("There is no step to undo.")))
