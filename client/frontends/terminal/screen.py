"""What all screens share: a heading, a message, and a bar of the keys that work now."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from ...games.typed import command_of, in_latin
from ...text import clipped, fitted, width_of, wrapped
from .canvas import ACCENT, BOLD, DIM, Canvas, Click

BOTTOM_ROWS = 3  # for the message and the keys, unless they need more


class Key(NamedTuple):
    """`shown` and `label` go in the bar, where a click does what any of `names` does."""

    shown: str
    label: str
    do: Click | None = None
    names: tuple[str, ...] = ()

    def is_for(self, key: str) -> bool:
        said_yes = self.shown == "Y" and len(key) == 1 and command_of(key) == "yes"
        return said_yes or in_latin(key) in (self.names or (self.shown.lower(),))


class Notice(NamedTuple):
    text: str = ""
    style: str = ""


class Screen(ABC):
    # The terminal sets these while the screen is up.
    close: Callable[[Any], None]
    ring: Callable[[], None]
    notice = Notice()

    @abstractmethod
    def heading(self) -> str | list[str]:
        """If it has parts, those that there is no room for are left out."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    def tell(self, notice: Notice) -> None:
        self.notice = notice

    def refresh(self) -> None:  # noqa: B027
        """Catch up with what has changed. It may close the screen, or raise."""

    def redraw_in(self) -> float | None:
        return None

    def press(self, key: str) -> None:
        """A character, or the name of a key: enter, esc, tab, f1, left, c-z."""
        bound = next((each for each in self.keys() if each.do and each.is_for(key)), None)
        if bound and bound.do:
            bound.do()
        else:
            self.typed(key)

    def typed(self, key: str) -> None:  # noqa: B027
        """A key that is not in the bar."""

    def paste(self, text: str) -> None:  # noqa: B027
        """Pasted text goes into a field, and is never taken for commands."""

    def paint(self, canvas: Canvas, banner: str) -> None:
        inside = canvas.part(1, 0, canvas.width - 2)
        parts = [heading] if isinstance(heading := self.heading(), str) else heading
        end = inside.write(0, 0, fitted(parts, inside.width), BOLD)
        if (room := inside.width - end - 2) >= min(12, width_of(banner)):
            inside.right(0, clipped(banner, room), DIM)
        rows = _in_rows(self.keys(), inside.width)
        lines = wrapped(self.notice.text, inside.width)[:4]
        top = canvas.height - max(BOTTOM_ROWS, len(rows) + len(lines))
        self.draw(canvas.part(0, 1, height=top - 1))
        for y, line in enumerate(lines, top):
            inside.write(0, y, line, self.notice.style)
        for y, row in enumerate(rows, canvas.height - len(rows)):
            x = 0
            for key in row:
                x = inside.write(x, y, key.shown, ACCENT, key.do)
                x = inside.write(x, y, f" {key.label}", "", key.do) + 2


def _in_rows(keys: list[Key], width: int) -> list[list[Key]]:
    rows: list[list[Key]] = []
    left = 0
    for key in keys:
        needed = width_of(f"{key.shown} {key.label}")
        if needed > left:
            rows.append([])
            left = width
        rows[-1].append(key)
        left -= needed + 2
    return rows
