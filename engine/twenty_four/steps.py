"""Solving a hand one step at a time, as on paper: `12/6`, then `2+4`, then `6*4`."""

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
    """Raised for an invalid step. Nothing has changed. The message is for the player."""


class NotTwentyFour(StepError):
    """Raised if the last step misses 24. `answer` is the whole expression, to send as a try."""

    def __init__(self, message: str, answer: str) -> None:
        super().__init__(message)
        self.answer = answer


class _Snapshot(NamedTuple):
    """The state after some steps.

    `parts` has each remaining number, as an expression of the cards. `lines` has the steps as text.
    """

    parts: list[Expression]
    lines: list[str]


class StepSheet:
    """One player's steps on one hand."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = list(values)
        self._history = [_Snapshot(list(values), [])]

    @property
    def numbers(self) -> list[Fraction]:
        """The numbers left to use. A step's result takes the place of its first number."""
        return [Fraction(evaluate(part)) for part in self._history[-1].parts]

    @property
    def lines(self) -> list[str]:
        """The steps so far, such as `12 / 6 = 2`."""
        return self._history[-1].lines.copy()

    def enter(self, text: str) -> str | None:
        """Make a typed step, or raise `StepError`. On reaching 24, return the answer to send."""
        verdict = judge(text, self._values)
        if verdict.reason == "correct":
            whole = parse_readings(tokenise(text))[0]
            self._history.append(_Snapshot([whole], [f"{verdict.expression} = 24"]))
            return verdict.expression
        try:
            step = self._parse_step(text)
        except StepError:
            # Text that does not use exactly the cards was meant as a step, so the step's error
            # applies. Otherwise the judge's message fits better.
            if verdict.reason == "wrong_cards":
                raise
            raise StepError(verdict.message) from None
        unused = dict(enumerate(self.numbers))
        indexes: list[int] = []
        for number in numbers_in(step):
            indexes.append(next(index for index in unused if unused[index] == number))
            del unused[indexes[-1]]
        return self._apply(step, indexes, stated_result(text))

    def undo(self) -> bool:
        """Take back the last step, and return whether there was one."""
        if len(self._history) == 1:
            return False
        self._history.pop()
        return True

    def preview(self, text: str) -> str:
        """Return the value of the text being typed, or "" if it has none yet."""
        try:
            readings = self._parse_readings(text)
            return str(evaluate(readings[0])) if len(readings) == 1 else ""
        except (ParseError, ZeroDivisor):
            return ""

    def _parse_step(self, text: str) -> Expression:
        """Parse a step that uses only the numbers left, or raise `StepError`."""
        try:
            readings = self._parse_readings(text)
        except ParseError as error:
            raise StepError(str(error)) from None
        used, available = Counter(numbers_in(readings[0])), Counter[Number](self.numbers)
        if missing := used - available:
            number = next(iter(missing))
            fields = {"number": join_numbers([number]), "left": join_numbers(self.numbers)}
            if available[number]:
                raise StepError(tr("There is no other {number} to use: you have {left}.", **fields))
            raise StepError(tr("There is no {number} to use: you have {left}.", **fields))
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
        """Parse `text`, reading `8/3` or `-2` as one number if that makes it a valid step."""
        tokens = tokenise(text)
        ungrouped = parse_readings(tokens)
        available = Counter[Number](self.numbers)
        for grouped in _groupings(tokens, self.numbers):
            used = Counter(token.value for token in grouped if not isinstance(token.value, str))
            if used <= available and used.total() > 1:
                return parse_readings(grouped)
        return ungrouped

    def _apply(self, step: Expression, indexes: list[int], stated: str | None) -> str | None:
        """Replace the numbers at `indexes` with the result of `step`. Return as `enter` does.

        `stated` is the result that the player typed after `=`, if any.
        """
        try:
            result = evaluate(step)
        except ZeroDivisor as error:
            raise StepError(str(error)) from None
        snapshot = self._history[-1]
        sources = (snapshot.parts[index] for index in indexes)
        combined = replace_numbers(step, lambda _: next(sources))
        parts = [
            combined if index == indexes[0] else part
            for index, part in enumerate(snapshot.parts)
            if index not in indexes[1:]
        ]
        if len(parts) == 1 and result != 24:
            fields = {"answer": format_expression(step), "result": result}
            if snapshot.lines:
                message = tr(
                    "{answer} makes {result}, not 24: try another step, or undo.", **fields
                )
            else:
                message = tr("{answer} makes {result}, not 24.", **fields)
            raise NotTwentyFour(message, format_expression(combined))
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
            _Snapshot(parts, [*snapshot.lines, f"{format_expression(step)} = {result}"])
        )
        return format_expression(combined) if len(parts) == 1 else None


def _matches_stated_result(stated: str, result: Number) -> bool:
    """Return whether `stated` equals `result`, allowing for rounded or truncated decimals."""
    try:
        error = abs(Fraction(stated) - result)
    except ZeroDivisionError:
        return False
    decimals = len(stated.partition(".")[2])
    return error < Fraction(1, 10**decimals) if decimals else error == 0


def _groupings(tokens: list[Token], available: list[Fraction]) -> Iterator[list[Token]]:
    """Yield each way to merge tokens that spell a fraction or negative number in `available`."""
    if not available:
        yield tokens
        return
    number, *others = available
    spelling = [token.value for token in tokenise(str(number))]
    values = [token.value for token in tokens]
    for start in range(len(tokens) if len(spelling) > 1 else 0):
        end = start + len(spelling)
        is_subtraction = (
            number < 0 and start > 0 and values[start - 1] not in ("(", "+", "-", "*", "/")
        )
        if values[start:end] == spelling and not is_subtraction:
            merged = Token(number, tokens[start].place)
            yield from _groupings([*tokens[:start], merged, *tokens[end:]], others)
    yield from _groupings(tokens, others)
