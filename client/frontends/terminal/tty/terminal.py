"""What a display needs of a terminal, be it this process's own or a guest's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from prompt_toolkit.output import Output


class Listener(NamedTuple):
    typed: Callable[[str], None]
    resized: Callable[[], None]
    gone: Callable[[], None]


class Terminal(ABC):
    output: Output
    # Whether it obeys escape sequences.
    escapes = True

    @abstractmethod
    def attached(self, listener: Listener) -> AbstractContextManager[None]: ...

    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        rows, columns = self.output.get_size()
        return columns, rows
