"""Reading keys, clicks and pastes from what a terminal sends, in linear time and bounded memory.

prompt_toolkit's parser tries and caches every prefix of a sequence, so only its table is used.
"""

import re
from typing import NamedTuple

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

from .....protocol.text import strip_controls

MAX_SEQUENCE_LENGTH = 32
MAX_PASTE_LENGTH = 4096
# After this much silence, an Esc was a key and not the start of a sequence.
ESC_TIMEOUT_SECONDS = 0.05
# After this much, an unfinished sequence or paste is given up.
SEQUENCE_TIMEOUT_SECONDS = 2.0

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "escape": "esc"}
_WHEEL = {64: "wheel-up", 65: "wheel-down"}
_MODIFIERS, _RELEASED = 4 | 8 | 16, 3

_UNFINISHED = re.compile(r"\x1b(?:O|\[(?:M.{0,2}|\[|[0-?]*+))?\Z|[\ud800-\udbff]\Z", re.DOTALL)
_TOKEN = re.compile(
    r"""\x1b\[M[^\x00-\x1f]{3}           # the oldest form of a click
      | \x1b\[\[[A-E]                    # F1 to F5 on Linux's console
      | \x1b\[[0-?]*+[$@-~]?             # any other control sequence, whole or broken off
      | \x1bO[@-~]
      | [\ud800-\udbff][\udc00-\udfff]   # Windows sends an emoji in two halves
      | .""",
    re.DOTALL | re.VERBOSE,
)
_MOUSE = re.compile(r"\x1b\[(<?)([0-9]+);([0-9]+);([0-9]+)([mM])")
_LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


class Paste(NamedTuple):
    """Pasted text. Its only control character is the line feed."""

    text: str


class Clicked(NamedTuple):
    x: int
    y: int


# A string is a character, or the name of a key: enter, esc, f1, left, c-z, wheel-up.
Event = str | Paste | Clicked


class KeyParser:
    """Parses a terminal's input into events."""

    def __init__(self) -> None:
        self._unfinished = ""
        self._paste: str | None = None

    @property
    def timeout(self) -> float | None:
        """The seconds without input after which `flush` must be called, if any."""
        if self._paste is not None or len(self._unfinished) > 2:
            return SEQUENCE_TIMEOUT_SECONDS
        return ESC_TIMEOUT_SECONDS if self._unfinished else None

    def feed(self, text: str) -> list[Event]:
        if text == "\x03":  # Ctrl-C works even in a paste that never ends
            return [*self.flush(), "c-c"]
        text, self._unfinished = self._unfinished + text, ""
        events: list[Event] = []
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(self._paste, text, at, events)
            elif _UNFINISHED.match(text, at):
                # A sequence that is cut here is too long to be a known one, however it ends.
                self._unfinished = text[at : at + MAX_SEQUENCE_LENGTH]
                break
            elif token := _TOKEN.match(text, at):
                at = token.end()
                if token[0] == PASTE_START:
                    self._paste = ""
                elif len(token[0]) < MAX_SEQUENCE_LENGTH:
                    events += _parse_token(token[0])
        return events

    def flush(self) -> list[Event]:
        """Return the events of the input that was waiting for more."""
        unfinished, paste = self._unfinished, self._paste
        self._unfinished, self._paste = "", None
        if paste is not None:
            return [_clean_paste(paste)]
        keys = unfinished if len(unfinished) <= 2 else ""
        return [event for key in keys for event in _parse_token(key)]

    def _read_paste(self, so_far: str, text: str, at: int, events: list[Event]) -> int:
        """Read pasted text from `at` on, and return the index at which it stopped."""
        end = text.find(PASTE_END, at)
        whole = end >= 0
        if not whole:
            escape = text.rfind("\x1b", at)
            end = escape if escape >= 0 and PASTE_END.startswith(text[escape:]) else len(text)
            self._unfinished = text[end:]
        self._paste = so_far + text[at : min(end, at + MAX_PASTE_LENGTH - len(so_far))]
        if not whole:
            return len(text)
        events += self.flush()
        return end + len(PASTE_END)


def _parse_token(token: str) -> list[Event]:
    if known := ANSI_SEQUENCES.get(token):
        keys = known if isinstance(known, tuple) else (known,)
        return [_KEY_NAMES.get(key.value, key.value) for key in keys if key != Keys.Ignore]
    if mouse := _MOUSE.fullmatch(token):
        button, x, y = map(int, mouse.group(2, 3, 4))
        if not mouse[1]:  # urxvt
            return _parse_mouse(button - 32, x, y)
        return _parse_mouse(_RELEASED if mouse[5] == "m" and button < 32 else button, x, y)
    if token.startswith("\x1b[M") and len(token) == 6:
        return _parse_mouse(*(ord(char) - 32 for char in token[3:]))
    return [] if token[0] == "\x1b" else [*strip_controls(_join_surrogates(token))]


def _parse_mouse(button: int, x: int, y: int) -> list[Event]:
    button &= ~_MODIFIERS
    if button in _WHEEL:
        return [_WHEEL[button]]
    return [Clicked(x - 1, y - 1)] if button == _RELEASED else []


def _clean_paste(text: str) -> Paste:
    lines = _LINE_BREAK.split(_join_surrogates(text).replace("\t", " "))
    return Paste("\n".join(map(strip_controls, lines)))


def _join_surrogates(text: str) -> str:
    """Join surrogate pairs. A lone surrogate becomes the replacement character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
