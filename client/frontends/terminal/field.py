"""`TextField`: a line of input, edited by grapheme cluster."""

from ....protocol import limits
from ....protocol.text import clusters, strip_controls
from ...text import text_width
from .canvas import Canvas


class TextField:
    """Holds up to `max_clusters`, and no more code points than a hall accepts in a chat line."""

    # The text before and after the cursor.
    _before: str
    _after: str
    # Set when a letter has been rejected, so that its accents do not land on the previous one.
    _full: bool

    def __init__(self, max_clusters: int, text: str = "", secret: bool = False) -> None:
        self.max_clusters = max_clusters
        self.secret = secret
        self.set(text)

    def set(self, text: str) -> None:
        self._before, self._after, self._full = text, "", False

    @property
    def text(self) -> str:
        return self._before + self._after

    def take(self) -> str:
        """Return the text, and clear the field."""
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
        """Insert text. Line breaks become spaces, except at its start and end."""
        self._insert(strip_controls(" ".join(filter(None, text.splitlines()))))

    def draw(self, line: Canvas) -> None:
        """Draw the text, scrolled so that the cursor is visible."""
        before, after = self._before, self._after
        if self.secret:
            before, after = "*" * len(clusters(before)), "*" * len(clusters(after))
        cursor = text_width(before)
        line.write(min(0, line.width - 1 - cursor), 0, before + after)
        line.put_cursor(min(cursor, line.width - 1), 0)

    def _insert(self, text: str) -> None:
        """Insert as much as fits, in whole clusters."""
        if self._full:
            return
        max_code_points = max(self.max_clusters, limits.MAX_CHAT_LENGTH) - len(self._after)
        wanted = self._before + text
        kept = clusters(wanted[: max_code_points + 1])
        del kept[max(0, self.max_clusters - len(clusters(self._after))) :]
        if sum(map(len, kept)) > max_code_points:
            del kept[-1:]
        self._before = max(self._before, "".join(kept), key=len)
        self._full = self._before != wanted
