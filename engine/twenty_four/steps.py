"""Working towards 24 a step at a time, as on paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...language import tr
from .answers import ambiguity_message, join_numbers, judge, parse_readings
from .expression import (
    Expression,
    Number,
    ZeroDivisor,
    evaluate,
    format_expression,
    numbers_in,
    replace_numbers,
)
from .tokens import ParseError, Token, stated_result, tokenise


class StepError(Exception):
    """The step cannot be made, and nothing has changed. Its text is a sentence for the player."""


class NotTwentyFour(StepError):
    """The last step does not make 24. `answer` is the whole expression, which counts as a try."""

    def __init__(self, message: str, answer: str) -> None:
        super().__init__(message)
        self.answer = answer


class _Snapshot(NamedTuple):
    """The work at one moment. Each of `parts` is a number left, as made from the cards."""

    parts: list[Expression]
    lines: list[str]


class StepSheet:
    """One player's steps on one hand."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = list(values)
        self._history = [_Snapshot(list(values), [])]

    @property
    def numbers(self) -> list[Fraction]:
        """What is left. A result takes the place of the first number in its step."""
        return [Fraction(evaluate(part)) for part in self._history[-1].parts]

    @property
    def lines(self) -> list[str]:
        """The steps so far, such as `12 / 6 = 2`."""
        return self._history[-1].lines.copy()

    def enter(self, text: str) -> str | None:
        """Make a typed step, or raise `StepError`. At 24, return the answer to send."""
        verdict = judge(text, self._values)
        if verdict.reason == "correct":
            whole = parse_readings(tokenise(text))[0]
            self._history.append(_Snapshot([whole], [f"{verdict.expression} = 24"]))
            return verdict.expression
        try:
            step = self._parse_step(text)
        except StepError:
            # Unless its numbers were the cards, it was not meant as a whole answer.
            if verdict.reason == "wrong_cards":
                raise
            raise StepError(verdict.message) from None
        free = dict(enumerate(self.numbers))
        places: list[int] = []
        for number in numbers_in(step):
            places.append(next(place for place in free if free[place] == number))
            del free[places[-1]]
        return self._apply(step, places, stated_result(text))

    def undo(self) -> bool:
        """Take back the last step, if there is one."""
        if len(self._history) == 1:
            return False
        self._history.pop()
        return True

    def preview(self, text: str) -> str:
        """The value of what is being typed, or "" while it has none."""
        try:
            readings = self._parse_readings(text)
            return str(evaluate(readings[0])) if len(readings) == 1 else ""
        except (ParseError, ZeroDivisor):
            return ""

    def _parse_step(self, text: str) -> Expression:
        try:
            readings = self._parse_readings(text)
        except ParseError as problem:
            raise StepError(str(problem)) from None
        used, left = Counter(numbers_in(readings[0])), Counter[Number](self.numbers)
        if missing := used - left:
            number = next(iter(missing))
            lack = {"number": join_numbers([number]), "left": join_numbers(self.numbers)}
            if left[number]:
                raise StepError(tr("There is no other {number} to use: you have {left}.", **lack))
            raise StepError(tr("There is no {number} to use: you have {left}.", **lack))
        if used.total() < 2:
            raise StepError(
                tr(
                    "A step joins two numbers with + - * or /: you have {left}.",
                    left=join_numbers(self.numbers),
                )
            )
        if len(readings) > 1:
            raise StepError(ambiguity_message(readings))
        return readings[0]

    def _parse_readings(self, text: str) -> list[Expression]:
        """What `text` means, taking `8/3` or `-2` for one number where that makes it a step."""
        tokens = tokenise(text)
        plain = parse_readings(tokens)
        left = Counter[Number](self.numbers)
        for grouped in _groupings(tokens, self.numbers):
            used = Counter(token.value for token in grouped if not isinstance(token.value, str))
            if used <= left and used.total() > 1:
                return parse_readings(grouped)
        return plain

    def _apply(self, step: Expression, places: list[int], stated: str | None) -> str | None:
        try:
            result = evaluate(step)
        except ZeroDivisor as problem:
            raise StepError(str(problem)) from None
        page = self._history[-1]
        sources = (page.parts[place] for place in places)
        made = replace_numbers(step, lambda _: next(sources))
        parts = [
            made if place == places[0] else part
            for place, part in enumerate(page.parts)
            if place not in places[1:]
        ]
        if len(parts) == 1 and result != 24:
            miss = {"answer": format_expression(step), "result": result}
            if page.lines:
                problem = tr("{answer} makes {result}, not 24: try another step, or undo.", **miss)
            else:
                problem = tr("{answer} makes {result}, not 24.", **miss)
            raise NotTwentyFour(problem, format_expression(made))
        if stated and not _matches_stated_result(stated, result):
            raise StepError(
                tr(
                    "{step} is {result}, not {stated}.",
                    step=format_expression(step),
                    result=result,
                    stated=stated[:12],
                )
            )
        self._history.append(
            _Snapshot(parts, [*page.lines, f"{format_expression(step)} = {result}"])
        )
        return format_expression(made) if len(parts) == 1 else None


def _matches_stated_result(stated: str, result: Number) -> bool:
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
    spelt = [token.value for token in tokenise(str(number))]
    meanings = [token.value for token in tokens]
    for start in range(len(tokens) if len(spelt) > 1 else 0):
        end = start + len(spelt)
        subtracts = (
            number < 0 and start > 0 and meanings[start - 1] not in ("(", "+", "-", "*", "/")
        )
        if meanings[start:end] == spelt and not subtracts:
            one = Token(number, tokens[start].place)
            yield from _groupings([*tokens[:start], one, *tokens[end:]], others)
    yield from _groupings(tokens, others)
