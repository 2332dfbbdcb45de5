"""Working towards 24 a step at a time, as on paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...language import tr
from .answers import judge, listed, readings, which_reading
from .expression import Expression, Number, ZeroDivisor, numbers, replaced, value, written
from .tokens import Token, Unreadable, stated_result, tokens_of


class StepError(Exception):
    """The step cannot be made, and nothing has changed. Its text is a sentence for the player."""


class NotTwentyFour(StepError):
    """The last step does not make 24. `answer` is the whole expression, which counts as a try."""

    def __init__(self, message: str, answer: str) -> None:
        super().__init__(message)
        self.answer = answer


class _Page(NamedTuple):
    """The work at one moment. Each of `parts` is a number left, as made from the cards."""

    parts: list[Expression]
    lines: list[str]


class StepSheet:
    """One player's steps on one hand."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = list(values)
        self._pages = [_Page(list(values), [])]

    @property
    def numbers(self) -> list[Fraction]:
        """What is left. A result takes the place of the first number in its step."""
        return [Fraction(value(part)) for part in self._pages[-1].parts]

    @property
    def lines(self) -> list[str]:
        """The steps so far, such as `12 / 6 = 2`."""
        return self._pages[-1].lines.copy()

    def enter(self, text: str) -> str | None:
        """Make a typed step, or raise `StepError`. At 24, return the answer to send."""
        verdict = judge(text, self._values)
        if verdict.reason == "correct":
            whole = readings(tokens_of(text))[0]
            self._pages.append(_Page([whole], [f"{verdict.expression} = 24"]))
            return verdict.expression
        try:
            step = self._read(text)
        except StepError:
            # Unless its numbers were the cards, it was not meant as a whole answer.
            if verdict.reason == "wrong_cards":
                raise
            raise StepError(verdict.message) from None
        free = dict(enumerate(self.numbers))
        places: list[int] = []
        for number in numbers(step):
            places.append(next(place for place in free if free[place] == number))
            del free[places[-1]]
        return self._make(step, places, stated_result(text))

    def undo(self) -> bool:
        """Take back the last step, if there is one."""
        if len(self._pages) == 1:
            return False
        self._pages.pop()
        return True

    def preview(self, text: str) -> str:
        """The value of what is being typed, or "" while it has none."""
        try:
            meant = self._readings(text)
            return str(value(meant[0])) if len(meant) == 1 else ""
        except (Unreadable, ZeroDivisor):
            return ""

    def _read(self, text: str) -> Expression:
        try:
            meant = self._readings(text)
        except Unreadable as problem:
            raise StepError(str(problem)) from None
        used, left = Counter(numbers(meant[0])), Counter[Number](self.numbers)
        if missing := used - left:
            number = next(iter(missing))
            lack = {"number": listed([number]), "left": listed(self.numbers)}
            if left[number]:
                raise StepError(tr("There is no other {number} to use: you have {left}.", **lack))
            raise StepError(tr("There is no {number} to use: you have {left}.", **lack))
        if used.total() < 2:
            raise StepError(
                tr(
                    "A step joins two numbers with + - * or /: you have {left}.",
                    left=listed(self.numbers),
                )
            )
        if len(meant) > 1:
            raise StepError(which_reading(meant))
        return meant[0]

    def _readings(self, text: str) -> list[Expression]:
        """What `text` means, taking `8/3` or `-2` for one number where that makes it a step."""
        tokens = tokens_of(text)
        plain = readings(tokens)
        left = Counter[Number](self.numbers)
        for grouped in _groupings(tokens, self.numbers):
            used = Counter(token.meaning for token in grouped if not isinstance(token.meaning, str))
            if used <= left and used.total() > 1:
                return readings(grouped)
        return plain

    def _make(self, step: Expression, places: list[int], stated: str | None) -> str | None:
        try:
            result = value(step)
        except ZeroDivisor as problem:
            raise StepError(str(problem)) from None
        page = self._pages[-1]
        sources = (page.parts[place] for place in places)
        made = replaced(step, lambda _: next(sources))
        parts = [
            made if place == places[0] else part
            for place, part in enumerate(page.parts)
            if place not in places[1:]
        ]
        if len(parts) == 1 and result != 24:
            miss = {"answer": written(step), "result": result}
            if page.lines:
                problem = tr("{answer} makes {result}, not 24: try another step, or undo.", **miss)
            else:
                problem = tr("{answer} makes {result}, not 24.", **miss)
            raise NotTwentyFour(problem, written(made))
        if stated and not _is_about(stated, result):
            raise StepError(
                tr(
                    "{step} is {result}, not {stated}.",
                    step=written(step),
                    result=result,
                    stated=stated[:12],
                )
            )
        self._pages.append(_Page(parts, [*page.lines, f"{written(step)} = {result}"]))
        return written(made) if len(parts) == 1 else None


def _is_about(stated: str, result: Number) -> bool:
    """Decimals may have been rounded, or cut off."""
    try:
        error = abs(Fraction(stated) - result)
    except ZeroDivisionError:
        return False
    decimals = len(stated.partition(".")[2])
    return error < Fraction(1, 10**decimals) if decimals else error == 0


def _groupings(tokens: list[Token], left: list[Fraction]) -> Iterator[list[Token]]:
    """The tokens, with each choice of fractions and negatives of `left` made into single tokens."""
    if not left:
        yield tokens
        return
    number, *others = left
    spelt = [token.meaning for token in tokens_of(str(number))]
    meanings = [token.meaning for token in tokens]
    for start in range(len(tokens) if len(spelt) > 1 else 0):
        end = start + len(spelt)
        subtracts = (
            number < 0 and start > 0 and meanings[start - 1] not in ("(", "+", "-", "*", "/")
        )
        if meanings[start:end] == spelt and not subtracts:
            one = Token(number, tokens[start].place)
            yield from _groupings([*tokens[:start], one, *tokens[end:]], others)
    yield from _groupings(tokens, others)
