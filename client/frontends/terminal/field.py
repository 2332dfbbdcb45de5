"""A line of text that is being typed, and edited by grapheme cluster."""

from ....protocol import limits
from ....protocol.text import clusters, strip_controls
from ...text import width_of
from .canvas import Canvas


class Field:
    """It takes `longest` clusters, and never more code points than a hall takes in a chat line."""

    _before: str
    _after: str
    # Once a letter has been turned away, its accents must not land on the one before it.
    _full: bool

    def __init__(self, longest: int, text: str = "", secret: bool = False) -> None:
        self.longest = longest
        self.secret = secret
        self.set(text)

    def set(self, text: str) -> None:
        self._before, self._after, self._full = text, "", False

    @property
    def text(self) -> str:
        return self._before + self._after

    def take(self) -> str:
        text = self.text
        self.set("")
        return text

    def press(self, key: str) -> None:
        if len(key) == 1:
            self._insert(key)
            return
        self._full = False
        before, after = self._before, self._after
        last, following = "".join(clusters(before)[-1:]), "".join(clusters(after)[:1])
        edits = {
            "backspace": (before.removesuffix(last), after),
            "delete": (before, after.removeprefix(following)),
            "left": (before.removesuffix(last), last + after),
            "right": (before + following, after.removeprefix(following)),
            "home": ("", before + after),
            "end": (before + after, ""),
            "c-u": ("", after),
            "c-w": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        self._before, self._after = edits.get(key, (before, after))

    def paste(self, text: str) -> None:
        """A line break becomes a space, unless it only begins or ends the paste."""
        self._insert(strip_controls(" ".join(filter(None, text.splitlines()))))

    def draw(self, line: Canvas) -> None:
        """Scrolled so that the cursor is in sight."""
        before, after = self._before, self._after
        if self.secret:
            before, after = "*" * len(clusters(before)), "*" * len(clusters(after))
        cursor = width_of(before)
        line.write(min(0, line.width - 1 - cursor), 0, before + after)
        line.put_cursor(min(cursor, line.width - 1), 0)

    def _insert(self, text: str) -> None:
        """As much as there is room for, in whole clusters."""
        if self._full:
            return
        room = max(self.longest, limits.MAX_CHAT_LENGTH) - len(self._after)
        wanted = self._before + text
        kept = clusters(wanted[: room + 1])
        del kept[max(0, self.longest - len(clusters(self._after))) :]
        if sum(map(len, kept)) > room:
            del kept[-1:]
        self._before = max(self._before, "".join(kept), key=len)
        self._full = self._before != wanted
