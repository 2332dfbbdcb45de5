"""The reader of what a player types for a hand: a whole answer, or steps such as `12/6`.

Every front end asks it what a line is, so that marks do not depend on the device.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from ...language import tr
from .answers import TRY_REASONS, ambiguity_message, join_numbers, judge, parse_readings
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


class Reading(NamedTuple):
    """What one line is. Only a step changes the sheet.

    | `kind` | The line | `answer` |
    |---|---|---|
    | step | joins some of the numbers left | |
    | right | reaches 24 | to be sent |
    | try | uses up all the cards and misses 24 | to be sent, so that it is marked |
    | slip | is arithmetic, but no step: `5+2=9`, or a number that is not there | |
    | typo | is not arithmetic of this game | |
    """

    kind: Literal["step", "right", "try", "slip", "typo"]
    message: str
    answer: str = ""


class _Slip(Exception):
    """Raised for arithmetic that is not a valid step. The message is for the player."""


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
    def expressions(self) -> list[str]:
        """How each of the `numbers` was made from the cards."""
        return [format_expression(part) for part in self._history[-1].parts]

    @property
    def lines(self) -> list[str]:
        """The steps so far, such as `12 / 6 = 2`."""
        return self._history[-1].lines.copy()

    def enter(self, text: str) -> Reading:
        """Read a line, and make it if it is a step. No text makes it raise."""
        text = text.strip()
        verdict = judge(text, self._values)
        if verdict.reason == "correct":
            return Reading("right", verdict.message, verdict.expression)
        try:
            reading = self._apply(self._parse_step(text), stated_result(text))
        except ParseError as error:
            reading = Reading("typo", str(error))
        except (_Slip, ZeroDivisor) as error:
            reading = Reading("slip", str(error))
        # A line that spells out all the cards is a whole answer, unless it works as a step: with
        # 1/3, 2 and 4 left, `2*4/1/3` is 24.
        if verdict.reason in TRY_REASONS and reading.kind != "right":
            return Reading("try", verdict.message, text)
        return reading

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
        """Parse a step that uses only the numbers left. Raise `ParseError` or `_Slip`."""
        readings = self._parse_readings(text)
        used, available = Counter(numbers_in(readings[0])), Counter[Number](self.numbers)
        if missing := used - available:
            number = next(iter(missing))
            fields = {"number": join_numbers([number]), "left": join_numbers(self.numbers)}
            if available[number]:
                raise _Slip(tr("There is no other {number} to use: you have {left}.", **fields))
            raise _Slip(tr("There is no {number} to use: you have {left}.", **fields))
        if used.total() < 2:
            raise _Slip(
                tr(
                    "A step joins two numbers with + - * or /: you have {left}.",
                    left=join_numbers(self.numbers),
                )
            )
        if len(readings) > 1:
            raise _Slip(ambiguity_message(readings))
        return readings[0]

    def _parse_readings(self, text: str) -> list[Expression]:
        """Parse `text`, reading `8/3` or `-2` as one number if that makes it a valid step."""
        tokens = tokenise(text)
        ungrouped = parse_readings(tokens)
        available = Counter[Number](self.numbers)
        # Each number left takes two tokens at most. Grouping many more would only take time.
        if sum(not isinstance(token.value, str) for token in tokens) > 2 * available.total():
            return ungrouped
        for grouped in _groupings(tokens, self.numbers):
            used = Counter(token.value for token in grouped if not isinstance(token.value, str))
            if used <= available and used.total() > 1:
                return parse_readings(grouped)
        return ungrouped

    def _apply(self, step: Expression, stated: str | None) -> Reading:
        """Replace the numbers of `step` with its result, unless it is the last one.

        `stated` is the result that the player typed after `=`. Raise `_Slip` or `ZeroDivisor`.
        """
        result = evaluate(step)
        unused = dict(enumerate(self.numbers))
        indexes: list[int] = []
        for number in numbers_in(step):
            indexes.append(next(index for index in unused if unused[index] == number))
            del unused[indexes[-1]]
        snapshot = self._history[-1]
        sources = (snapshot.parts[index] for index in indexes)
        combined = replace_numbers(step, lambda _: next(sources))
        parts = [
            combined if index == indexes[0] else part
            for index, part in enumerate(snapshot.parts)
            if index not in indexes[1:]
        ]
        written, answer = format_expression(step), format_expression(combined)
        if not unused and result != 24:
            message = tr(
                "{answer} makes {result}, not 24: try another step, or undo.",
                answer=written,
                result=result,
            )
            return Reading("try", message, answer)
        if stated and not _matches_stated_result(stated, result):
            fields = {"step": written, "result": result, "stated": stated[:12]}
            raise _Slip(tr("{step} is {result}, not {stated}.", **fields))
        if not unused:
            return Reading("right", tr("{answer} makes 24.", answer=answer), answer)
        line = f"{written} = {result}"
        self._history.append(_Snapshot(parts, [*snapshot.lines, line]))
        left = " ".join(map(str, self.numbers))
        return Reading("step", tr("{step}. Left: {numbers}", step=line, numbers=left))


def read_lines(values: Sequence[int], lines: Sequence[str]) -> dict[str, Any]:
    """Enter the lines on a new sheet, up to the first that is not a step, and describe that one.

    Four cards allow two steps before the last, so no more than three lines are ever read.
    """
    sheet = StepSheet(values)
    first, *others = lines or [""]
    reading = sheet.enter(first)
    for line in others:
        if reading.kind == "step":
            reading = sheet.enter(line)
    return {
        "kind": reading.kind,
        "message": reading.message,
        "tiles": [
            {"number": str(number), "expression": expression}
            for number, expression in zip(sheet.numbers, sheet.expressions, strict=True)
        ],
        "action": {"type": "answer", "text": reading.answer} if reading.answer else None,
    }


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
