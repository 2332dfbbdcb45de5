"""Parsing what is typed for one hand of 24 Points: a step, a whole answer or a command."""

from typing import cast

from ....engine.cards import card_values
from ....engine.twenty_four import judge
from ....engine.twenty_four.steps import NotTwentyFour, StepError, StepSheet
from ....engine.twenty_four.types import Action
from ....language import tr
from ..presenter import Formatter, InvalidInput, WrongAttempt
from ..typed_input import parse_command

PASS_WORDS = ("pass", "giveup", "igiveup", "skip", "next")


class AnswerParser:
    """Parses the input for one hand, and keeps the steps that have been made so far."""

    def __init__(self, cards: list[str], formatter: Formatter) -> None:
        self.cards = cards
        self.formatter = formatter
        self.sheet = StepSheet(card_values(cards))

    def parse(self, text: str) -> Action | str:
        """Return the typed move, or a progress message after a step. Raise `InvalidInput`."""
        word = parse_command(text)
        if word.replace(" ", "") in PASS_WORDS:
            return {"type": "pass"}
        if word == "draw":
            return {"type": "draw"}
        if word == "impossible":
            return {"type": "impossible"}
        if not self.cards:
            raise InvalidInput(tr("There are no cards on the table: draw first."))
        if word == "undo":
            self.undo()
            return tr("Left: {numbers}", numbers=self._numbers_left)
        return self._parse_arithmetic(text)

    def undo(self) -> None:
        if not self.sheet.undo():
            raise InvalidInput(tr("There is no step to undo."))

    def steps(self) -> list[str]:
        return [self.formatter.arithmetic(line) for line in self.sheet.lines]

    @property
    def _numbers_left(self) -> str:
        return " ".join(map(str, self.sheet.numbers))

    def _parse_arithmetic(self, text: str) -> Action | str:
        try:
            answer = self.sheet.enter(text)
        except StepError as error:
            # Send a wrong whole answer to the hall anyway, so that it is recorded.
            verdict = judge(text, card_values(self.cards))
            if verdict.reason in ("not_24", "divide_by_zero", "ambiguous"):
                return {"type": "answer", "text": text}
            if isinstance(error, NotTwentyFour):
                return cast(Action, WrongAttempt(str(error), type="answer", text=error.answer))
            raise InvalidInput(str(error)) from None
        if answer is None:
            return tr("{step}. Left: {numbers}", step=self.steps()[-1], numbers=self._numbers_left)
        self.sheet.undo()  # so that the last step can be retried if sending fails
        return {"type": "answer", "text": answer}
