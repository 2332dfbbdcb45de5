"""A line of text that is being typed."""

from ...text import width_of
from .canvas import Canvas


class Field:
    _before: str
    _after: str

    def __init__(self, longest: int, text: str = "", secret: bool = False) -> None:
        self.longest = longest
        self.secret = secret
        self.set(text)

    def set(self, text: str) -> None:
        self._before, self._after = text, ""

    @property
    def text(self) -> str:
        return self._before + self._after

    def take(self) -> str:
        text = self.text
        self.set("")
        return text

    def press(self, key: str) -> None:
        before, after = self._before, self._after
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "c-u": ("", after),
            "c-w": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        if key in edits:
            self._before, self._after = edits[key]
        elif len(key) == 1 and len(self.text) < self.longest:
            self._before += key

    def paste(self, text: str) -> None:
        self._before += text[: max(0, self.longest - len(self.text))]

    def draw(self, line: Canvas) -> None:
        """Scrolled so that the cursor is in sight."""
        before, after = self._before, self._after
        if self.secret:
            before, after = "*" * len(before), "*" * len(after)
        line.write(min(0, line.width - 1 - width_of(before)), 0, before + after)
        line.put_cursor(min(width_of(before), line.width - 1), 0)
