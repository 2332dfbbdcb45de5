"""`StepEditor`: solving a hand of 24 Points by keys or clicks, in a game and in practice."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from .....engine.cards import card_values
from .....engine.twenty_four.types import Action
from .....language import tr
from ....games.presenter import InvalidInput
from ....games.twenty_four.answer_parser import AnswerParser
from ....text import text_width
from ..canvas import ACCENT, BOLD, DIM, SELECTED, WARNING, Canvas
from ..cards import LARGE, Size, draw_card, size_for
from ..field import TextField
from ..screen import KeyBinding, Notice
from .pane import ParentScreen, key_for_command

OPERATORS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
_NUMBER = r"(\d+|\(-?[\d/]+\))"


def draw_cards(
    canvas: Canvas,
    size: Size,
    cards: list[str],
    left: list[Fraction] | None = None,
    on_click: Callable[[Fraction], None] | None = None,
) -> None:
    """Draw four cards with their values. Dim those that are not among the numbers `left`."""
    gap = 3 if size == LARGE else 2
    row, unused = canvas.middle(4 * size.width + 3 * gap), (left or []).copy()
    for index, (card, value) in enumerate(zip(cards, card_values(cards), strict=True)):
        available = left is None or value in unused
        if value in unused:
            unused.remove(Fraction(value))
        click = partial(on_click, Fraction(value)) if on_click and available else None
        x = index * (size.width + gap)
        draw_card(row, x, size, card, "" if available else DIM, click)
        row.part(x, size.height, size.width).centre(
            0, str(value), BOLD if available else DIM, click
        )


class StepEditor:
    """The cards, the steps so far and an input field. `on_move` gets each finished move."""

    def __init__(
        self, parser: AnswerParser, screen: ParentScreen, on_move: Callable[[Action], None]
    ) -> None:
        self.parser = parser
        self.field = TextField(200)
        self._on_move = on_move
        self._screen = screen
        self._last_line = ""

    def keys(self) -> list[KeyBinding]:
        """Enter is bound to a click only: the parent handles the key, which may have come late."""
        return [
            KeyBinding("Enter", tr("step"), self.enter, ("click",)),
            KeyBinding("Ctrl-Z", tr("undo"), self._undo, ("c-z",)),
        ]

    def handle_key(self, key: str) -> None:
        if key == "up":
            self.field.set(self._last_line)
        else:
            self.field.press(key)

    def draw(self, canvas: Canvas) -> None:
        size, sheet = size_for(canvas), self.parser.sheet
        cards, operators, steps = canvas.stack(size.height + 1, 3 if size == LARGE else 1, 4)
        draw_cards(cards, size, self.parser.cards, sheet.numbers, self._click_number)
        self._draw_operators(operators.middle(26))
        steps = steps.middle(min(steps.width - 2, 38))
        for y, line in enumerate(self.parser.steps()[-2:]):
            steps.write(0, y, line)
        x = steps.write(0, 2, tr("left:"), DIM) + 1
        for number in sheet.numbers:
            x = steps.write(x, 2, f" {number} ", SELECTED, partial(self._click_number, number)) + 1
        preview = sheet.preview(self.field.text)[:9]
        steps.write(0, 3, ">", ACCENT)
        if not (self.field.text or sheet.lines):
            prompts = [tr("type a step, or a whole answer"), tr("type here"), ""]
            steps.write(
                2,
                3,
                next(prompt for prompt in prompts if text_width(prompt) <= steps.width - 2),
                DIM,
            )
        self.field.draw(steps.part(2, 3, steps.width - 5 - len(preview)))
        steps.right(3, preview and f"= {preview}", DIM)

    def _draw_operators(self, canvas: Canvas) -> None:
        for index, (operator, shown) in enumerate(OPERATORS.items()):
            button, click = canvas.part(7 * index, 0, 5), partial(self._click_operator, operator)
            if button.height == 3:
                button.box(click=click).centre(0, shown, ACCENT, click)
            else:
                button.write(0, 0, f"[ {shown} ]", ACCENT, click)

    def _click_number(self, number: Fraction) -> None:
        """Type the number. If it completes "number operator number", enter that step."""
        text = str(number) if number.denominator == 1 and number >= 0 else f"({number})"
        before = self.field.text.strip()
        self.field.set(before + text if before.endswith((*OPERATORS, "(")) else text)
        if re.fullmatch(f"{_NUMBER}[-+*/]{_NUMBER}", self.field.text):
            self.enter()

    def _click_operator(self, operator: str) -> None:
        if before := self.field.text.rstrip("+-*/ "):
            self.field.set(before + operator)
        else:
            self._screen.show_notice(
                Notice(tr("Click a card, then an operator, then another card."))
            )

    def enter(self) -> None:
        """Submit the line in the field."""
        if not (text := self.field.take().strip()):
            advice = tr("Type a step like 12/6 or a whole answer, or click on the cards.")
            self._screen.show_notice(Notice(advice))
            return
        try:
            self._submit(text)
        except InvalidInput as error:
            self._screen.show_notice(Notice(str(error), WARNING))

    def paste(self, text: str) -> None:
        """Enter several lines as steps. Stop at an invalid line, and leave that in the field."""
        first, *others = [line for line in text.split("\n") if line.strip()] or [""]
        self.field.paste(first)
        if not others:
            return
        for line in (self.field.take(), *others):
            try:
                if not self._submit(line):
                    return
            except InvalidInput as error:
                self.field.paste(line)
                self._screen.show_notice(Notice(str(error), WARNING))
                return

    def _submit(self, text: str) -> bool:
        """Handle a line, and return whether it was only a step. Raise `InvalidInput`."""
        self._last_line = text
        self._screen.show_notice(Notice())
        if key := key_for_command(text):
            self._screen.press(key)
        elif isinstance(parsed := self.parser.parse(text), str):
            return True
        else:
            self._on_move(parsed)
        return False

    def _undo(self) -> None:
        if not (self.field.take() or self.parser.sheet.undo()):
            self._screen.show_notice(Notice(tr("There is no step to undo.")))
