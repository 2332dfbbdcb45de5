"""A fault in a game, and its line. Its cause is for the author, and in English like Python's."""

import inspect
import re

from ..kit import CardGame


class BadGame(Exception):
    """Raised for a mistake in a game's class, with the `line` of its file that has it."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def describe(self, place: str) -> str:
        return f"{place}, line {self.line}: {self}" if self.line else f"{place}: {self}"


def as_bad_game(error: BaseException, *files_or_modules: str) -> BadGame:
    """Describe an exception, with the last line of the author's code that it passed."""
    if isinstance(error, SyntaxError):
        return BadGame(f"SyntaxError: {error.msg}", error.lineno)
    line, step = None, error.__traceback__
    while step:
        frame = step.tb_frame
        if {frame.f_code.co_filename, frame.f_globals.get("__name__")} & {*files_or_modules}:
            line = step.tb_lineno
        step = step.tb_next
    if isinstance(error, BadGame):
        return BadGame(str(error), error.line or line)
    return BadGame(f"{type(error).__name__}: {error}".removesuffix(": "), line)


def line_of(game: type[CardGame], attribute: str) -> int | None:
    """Return the line on which a game's class defines an attribute, or else on which it begins."""
    try:
        lines, first = inspect.getsourcelines(game)
    except (OSError, TypeError):
        return None
    defines = re.compile(rf"\s+(def {attribute}\(|(\w+, )*{attribute}\b[^.(]*=)").match
    return next((number for number, line in enumerate(lines, first) if defines(line)), first)
