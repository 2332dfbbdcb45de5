"""Parsing what is typed for one hand of 24 Points: a step, a whole answer or a command."""

from typing import cast

from ....engine.cards import card_values
from ....engine.twenty_four.steps import StepSheet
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
            if not self.sheet.undo():
                raise InvalidInput(tr("There is no step to undo."))
            return tr("Left: {numbers}", numbers=" ".join(map(str, self.sheet.numbers)))
        kind, message, answer = self.sheet.enter(text)
        match kind:
            case "step":
                return self.formatter.arithmetic(message)
            case "right":
                return {"type": "answer", "text": answer}
            case "try":
                return cast(Action, WrongAttempt(message, type="answer", text=answer))
            case "slip" | "typo":
                raise InvalidInput(message)

    def steps(self) -> list[str]:
        return [self.formatter.arithmetic(line) for line in self.sheet.lines]
