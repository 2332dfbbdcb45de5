"""Practice as it is shown: one hand at a time, and how it went."""

from ....engine.cards import card_values
from ....engine.twenty_four import judge
from ....engine.twenty_four.practice import Practice
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.types import Action
from ....language import tr
from ..presenter import Attempt, Formatter, Line, Misread
from .presenter import star_marks, values_in
from .reader import Reader


class PracticePresenter:
    def __init__(self, practice: Practice, symbols: bool) -> None:
        self.practice = practice
        self.voice = Formatter([], None, symbols)
        self.reader = Reader(practice.cards, self.voice)
        # None until the hand is settled.
        self.outcome: Line | None = None
        # That of earlier runs, until it has been beaten.
        self._to_beat = practice.best

    def deal(self) -> None:
        self.practice.deal()
        self.reader, self.outcome = Reader(self.practice.cards, self.voice), None

    def settle(self, action: Action) -> Line:
        """End the hand by a move and say how it went, or raise `Misread`."""
        if isinstance(action, Attempt):
            raise Misread(action.why)
        if action["type"] == "pass":
            way = self.voice.arithmetic(self.practice.give_up())
            text = tr("A solution is {solution}. This hand will come back.", solution=way)
            self.outcome = Line(text, "strong")
        elif action["type"] == "answer":
            verdict = judge(action.get("text", ""), card_values(self.practice.cards))
            if verdict.reason != "correct":
                raise Misread(verdict.message)
            self.practice.solved()
            way = self.voice.arithmetic(verdict.expression)
            self.outcome = Line(self._praise(way), "good")
        else:
            raise Misread(tr("Every hand here can be solved: answer, or give up."))
        return self.outcome

    def hint(self) -> str:
        return self.practice.hint(self.voice.notation)

    def rules(self) -> list[str]:
        """Without the paragraph on scoring."""
        return [str(paragraph) for paragraph in TwentyFour.rules[:2]]

    def heading(self) -> str:
        return tr("Practice · streak {streak} · best {best}", **self._streaks)

    def streaks(self) -> str:
        return tr("Streak {streak}, best {best}.", **self._streaks)

    def title(self) -> str:
        stars = star_marks(self.practice.stars)
        if self.practice.again:
            return tr("Make 24 · {stars} · you missed this one before", stars=stars)
        return tr("Make 24 · {stars}", stars=stars)

    def situation(self) -> str:
        cards, stars = self.practice.cards, self.practice.stars
        hand = {"cards": self.voice.cards(cards), "stars": stars, "values": values_in(cards)}
        if self.practice.again:
            return tr(
                "{cards} ({stars} of 3 stars, one that you missed). Make 24 from {values}.", **hand
            )
        return tr("{cards} ({stars} of 3 stars). Make 24 from {values}.", **hand)

    def _praise(self, solution: str) -> str:
        if not 0 < self._to_beat < self.practice.streak:
            return tr("Right! {solution} = 24.", solution=solution)
        self._to_beat = 0
        return tr(
            "Right! {solution} = 24. That is {streak} in a row, your best ever!",
            solution=solution,
            streak=self.practice.streak,
        )

    @property
    def _streaks(self) -> dict[str, int]:
        return {"streak": self.practice.streak, "best": self.practice.best}
