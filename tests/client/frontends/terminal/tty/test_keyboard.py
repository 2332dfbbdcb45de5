"""Whatever a terminal sends, in whatever pieces, is read in bounded memory."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from cardhall.client.frontends.terminal.tty.keyboard import (
    MAX_PASTE_LENGTH,
    MAX_SEQUENCE_LENGTH,
    PASTE_END,
    PASTE_START,
    Clicked,
    KeyParser,
    Paste,
)
from cardhall.client.frontends.terminal.tty.local import _to_sequence

SENT = {
    "a李\r\t\x7f\x1a": ["a", "李", "enter", "tab", "backspace", "c-z"],
    "\x1b[A\x1bOB\x1b[3~\x1b[6~": ["up", "down", "delete", "pagedown"],
    "\x1bOP\x1b[12~\x1b[[C": ["f1", "f2", "f3"],
    "\x1by": ["esc", "y"],
    "\x1b[<0;5;2M\x1b[<35;5;2M\x1b[<0;5;2m": [Clicked(4, 1)],
    '\x1b[M %"\x1b[M#%"\x1b[35;5;2M': [Clicked(4, 1), Clicked(4, 1)],
    "\x1b[<64;1;1M\x1b[<69;1;1M": ["wheel-up", "wheel-down"],
    "\x1b[?62;4c\x1b[99~x": ["x"],
    "\x1b[12\x03": ["c-c"],
    f"\x1b[<0;{'1' * 100};1mx": ["x"],
    "\ud83d\ude00\ude00\ud83dx": ["😀", "\ufffd", "\ufffd", "x"],
    f"{PASTE_START}1+2\r3*4\r\n12\t*2\x1b\ud83d\ude00\n{PASTE_END}": [Paste("1+2\n3*4\n12 *2😀\n")],
}


@given(st.lists(st.sampled_from(list(SENT)), min_size=1, max_size=8), st.integers(1, 200))
def test_input_means_the_same_however_it_is_cut(parts, size):
    keyboard, text = KeyParser(), "".join(parts)
    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    events = [event for piece in pieces for event in keyboard.feed(piece)]
    assert events == [event for part in parts for event in SENT[part]]
    assert keyboard.timeout is None


@pytest.mark.parametrize(
    ("start", "end", "events"),
    [("\x1b[", "~", []), (PASTE_START, PASTE_END, [Paste("1" * MAX_PASTE_LENGTH)])],
    ids=["sequence", "paste"],
)
def test_of_endless_input_little_is_kept(start, end, events):
    keyboard = KeyParser()
    keyboard.feed(start)
    for _ in range(50):
        assert keyboard.feed("1" * 4000) == []
        assert len(keyboard._unfinished) <= MAX_SEQUENCE_LENGTH
        assert len(keyboard._paste or "") <= MAX_PASTE_LENGTH
    assert keyboard.feed(f"{end}x") == [*events, "x"]


@pytest.mark.parametrize(
    ("sent", "events"), [("\x1b", ["esc"]), ("\x1b[12", []), (f"{PASTE_START}a", [Paste("a")])]
)
def test_what_is_never_finished_does_not_kill_the_keyboard(sent, events):
    waiting, interrupted = KeyParser(), KeyParser()
    assert waiting.feed(sent) == interrupted.feed(sent) == []
    assert waiting.timeout
    assert waiting.flush() + waiting.feed("x") == [*events, "x"]
    assert interrupted.feed("\x03") == [*events, "c-c"]


def test_the_events_of_a_windows_console_are_read_alike():
    presses = [
        *map(KeyPress, "\ud83d\ude00"),
        KeyPress(Keys.Up, "\x1b[A"),
        KeyPress(Keys.BracketedPaste, "a\rb"),
        KeyPress(Keys.WindowsMouseEvent, "LEFT;MOUSE_DOWN;4;1"),
        KeyPress(Keys.WindowsMouseEvent, "NONE;MOUSE_UP;4;1"),
    ]
    keyboard = KeyParser()
    events = [event for press in presses for event in keyboard.feed(_to_sequence(press))]
    assert events == ["😀", "up", Paste("a\nb"), Clicked(4, 1)]
