"""The presenter of practice: one hand of 24 Points at a time, and how it went."""

from ....engine.twenty_four.practice import Practice
from ....engine.twenty_four.rules import TwentyFour
from ....engine.twenty_four.types import Action
from ....language import tr
from ..presenter import Formatter, InvalidInput, Line, WrongAttempt
from .answer_parser import AnswerParser
from .presenter import format_values, star_marks


class PracticePresenter:
    def __init__(self, practice: Practice, symbols: bool) -> None:
        self.practice = practice
        self.formatter = Formatter([], None, symbols)
        self.parser = AnswerParser(practice.cards, self.formatter)
        # How the hand ended, or None while it is being solved.
        self.outcome: Line | None = None
        # The best streak of earlier runs, or 0 once it has been beaten.
        self._streak_to_beat = practice.best

    def deal(self) -> None:
        self.practice.deal()
        self.parser, self.outcome = AnswerParser(self.practice.cards, self.formatter), None

    def finish_hand(self, action: Action) -> Line:
        """End the hand with a move from `parser`. Return the outcome, or raise `InvalidInput`."""
        if isinstance(action, WrongAttempt):
            raise InvalidInput(action.explanation)
        if action["type"] == "pass":
            solution = self.formatter.arithmetic(self.practice.give_up())
            text = tr("A solution is {solution}. This hand will come back.", solution=solution)
            self.outcome = Line(text, "strong")
        elif action["type"] == "answer":
            self.practice.count_solved()
            solution = self.formatter.arithmetic(action.get("text", ""))
            self.outcome = Line(self._success_message(solution), "good")
        else:
            raise InvalidInput(tr("Every hand here can be solved: answer, or give up."))
        return self.outcome

    def hint(self) -> str:
        return self.practice.hint(self.formatter.notation)

    def rules(self) -> list[str]:
        """Return the rules without the paragraph on scoring."""
        return [str(paragraph) for paragraph in TwentyFour.rules[:2]]

    def heading(self) -> str:
        return tr("Practice · streak {streak} · best {best}", **self._streaks)

    def streaks(self) -> str:
        return tr("Streak {streak}, best {best}.", **self._streaks)

    def title(self) -> str:
        stars = star_marks(self.practice.stars)
        if self.practice.is_repeat:
            return tr("Make 24 · {stars} · you missed this one before", stars=stars)
        return tr("Make 24 · {stars}", stars=stars)

    def situation(self) -> str:
        cards, stars = self.practice.cards, self.practice.stars
        hand = {
            "cards": self.formatter.cards(cards),
            "stars": stars,
            "values": format_values(cards),
        }
        if self.practice.is_repeat:
            return tr(
                "{cards} ({stars} of 3 stars, one that you missed). Make 24 from {values}.", **hand
            )
        return tr("{cards} ({stars} of 3 stars). Make 24 from {values}.", **hand)

    def _success_message(self, solution: str) -> str:
        if not 0 < self._streak_to_beat < self.practice.streak:
            return tr("Right! {solution} = 24.", solution=solution)
        self._streak_to_beat = 0
        return tr(
            "Right! {solution} = 24. That is {streak} in a row, your best ever!",
            solution=solution,
            streak=self.practice.streak,
        )

    @property
    def _streaks(self) -> dict[str, int]:
        return {"streak": self.practice.streak, "best": self.practice.best}
