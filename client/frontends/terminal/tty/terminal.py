"""What a display needs of a terminal, and a terminal at the far end of a connection."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, contextmanager
from io import TextIOBase
from typing import NamedTuple, TextIO, cast

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

MAX_SIZE = Size(rows=70, columns=250)
MAX_EARLY_INPUT = 256


class Listener(NamedTuple):
    """The callbacks for a terminal's input, for a change of its size, and for its end."""

    typed: Callable[[str], None]
    resized: Callable[[], None]
    gone: Callable[[], None]


class Terminal(ABC):
    output: Output
    # Whether it understands escape sequences.
    escapes = True

    @abstractmethod
    def attached(self, listener: Listener) -> AbstractContextManager[None]:
        """Pass the terminal's events to `listener` until the block ends."""

    def size(self) -> tuple[int, int]:
        """Return the columns and the rows."""
        rows, columns = self.output.get_size()
        return columns, rows


class RemoteTerminal(Terminal):
    """A terminal whose text is passed in and out by calls, without a pipe or a thread.

    `write` is called once for each frame. `size` returns columns and rows, or 0 if unknown.
    """

    def __init__(self, write: Callable[[str], None], size: Callable[[], tuple[int, int]]) -> None:
        def bounded_size() -> Size:
            columns, rows = size()
            return Size(min(rows or 24, MAX_SIZE.rows), min(columns or 80, MAX_SIZE.columns))

        self.output = Vt100_Output(
            cast(TextIO, _CallbackFile(write)), bounded_size, enable_cpr=False
        )
        self._listener: Listener | None = None
        self._typed_ahead = ""

    def feed(self, text: str) -> None:
        """Take what the guest has typed. Its keys are handled before this returns."""
        if self._listener:
            self._listener.typed(text)
        else:
            self._typed_ahead += text[: MAX_EARLY_INPUT - len(self._typed_ahead)]

    @contextmanager
    def attached(self, listener: Listener) -> Generator[None]:
        self._listener = listener
        try:
            typed, self._typed_ahead = self._typed_ahead, ""
            self.feed(typed)
            yield
        finally:
            self._listener = None


class _CallbackFile(TextIOBase):
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def write(self, text: str, /) -> int:
        self._write(text)
        return len(text)
