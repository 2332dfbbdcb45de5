"""Reading what is typed for one hand of 24 Points: a step, an answer or a word."""

from typing import cast

from ....engine.cards import card_values
from ....engine.twenty_four import judge
from ....engine.twenty_four.steps import NotTwentyFour, StepError, StepSheet
from ....engine.twenty_four.types import Action
from ....language import tr
from ..presenter import Attempt, Formatter, Misread
from ..typed import command_of

GIVING_UP = ("pass", "giveup", "igiveup", "skip", "next")


class Reader:
    def __init__(self, cards: list[str], voice: Formatter) -> None:
        self.cards = cards
        self.voice = voice
        self.work = StepSheet(card_values(cards))

    def read(self, text: str) -> Action | str:
        """The move that was typed, or a line on how far it has got. Raises `Misread`."""
        word = command_of(text)
        if word.replace(" ", "") in GIVING_UP:
            return {"type": "pass"}
        if word == "draw":
            return {"type": "draw"}
        if word == "impossible":
            return {"type": "impossible"}
        if not self.cards:
            raise Misread(tr("There are no cards on the table: draw first."))
        if word == "undo":
            self.undo()
            return tr("Left: {numbers}", numbers=self._left)
        return self._calculate(text)

    def undo(self) -> None:
        if not self.work.undo():
            raise Misread(tr("There is no step to undo."))

    def steps(self) -> list[str]:
        return [self.voice.arithmetic(line) for line in self.work.lines]

    @property
    def _left(self) -> str:
        return " ".join(map(str, self.work.numbers))

    def _calculate(self, text: str) -> Action | str:
        try:
            answer = self.work.enter(text)
        except StepError as problem:
            # A whole answer is the hall's to refuse, so that it is in the record.
            verdict = judge(text, card_values(self.cards))
            if verdict.reason in ("not_24", "divide_by_zero", "ambiguous"):
                return {"type": "answer", "text": text}
            if isinstance(problem, NotTwentyFour):
                return cast(Action, Attempt(str(problem), type="answer", text=problem.answer))
            raise Misread(str(problem)) from None
        if answer is None:
            return tr("{step}. Left: {numbers}", step=self.steps()[-1], numbers=self._left)
        self.work.undo()  # so that the last step can be made again if the hall does not get it
        return {"type": "answer", "text": answer}
