"""Putting an entry's name before each line that it prints."""

from collections.abc import Callable, Iterable
from typing import Any, TextIO


class Marked:
    """Stands in for a stream. Lines go out whole, so that those of two workers do not mix."""

    def __init__(self, stream: TextIO, mark_now: Callable[[], str]) -> None:
        self._stream = stream
        self._mark_now = mark_now
        self._begun: dict[str, str] = {}

    def write(self, text: str) -> int:
        if not (mark := self._mark_now()):
            return self._stream.write(text)
        *lines, self._begun[mark] = (self._begun.get(mark, "") + text).split("\n")
        self._stream.write("".join(f"{mark}{line}\n" for line in lines))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        begun, self._begun = self._begun, {}
        self._stream.write("".join(f"{mark}{line}\n" for mark, line in begun.items() if line))
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
