"""Only what changed is written, and borders stay put whatever a terminal makes of the text."""

import re

from hypothesis import example, given
from hypothesis import strategies as st

from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.tty.frames import FrameWriter
from cardhall.client.frontends.terminal.tty.terminal import RemoteTerminal
from support.terminal import ANY_TEXT

WIDTH, HEIGHT = 40, 4
SEQUENCE = r"\x1b\[([?\d;]*)([A-Za-z])"


def frames_into(written):
    return FrameWriter(RemoteTerminal(written.append, lambda: (0, 0)).output, True, False, True)


def two_boxes(left, right):
    canvas = Canvas.blank(WIDTH, HEIGHT)
    canvas.part(width=20).box().paragraph(0, left)
    canvas.part(20).box().paragraph(0, right)
    return canvas.frame


def is_certain(char):
    return char.isascii() or "─" <= char <= "▟"


def on_a_terminal_with(widths, written):
    """Its rows, if it has its own idea of the width of all but ASCII and borders."""
    rows, x, y = [[" "] * WIDTH for _ in range(HEIGHT)], 0, 0
    joining = False
    for numbers, command, char in re.findall(f"{SEQUENCE}|(.)", "".join(written)):
        if command == "H":
            y, x = (int(number) - 1 for number in numbers.split(";"))
        elif command == "K":
            rows[y][x:] = " " * (WIDTH - x)
        elif char and (joining or char == "\u200d"):
            joining = char == "\u200d"  # tmux joins whatever comes next, wherever the cursor went
        elif char:
            for _ in range(1 if is_certain(char) else widths[ord(char) % len(widths)]):
                rows[y][x], x = char, min(x + 1, WIDTH - 1)
    return rows


@given(
    st.lists(st.tuples(ANY_TEXT, ANY_TEXT), min_size=1, max_size=4),
    st.lists(st.integers(0, 3), min_size=1, max_size=3),
)
@example([("അവന്\u200d", "😀\u200d")], [1])
def test_no_terminal_moves_a_border_or_keeps_old_text(texts, widths):
    written = []
    frames = frames_into(written)
    for left, right in [*texts, ("", "")]:
        frames.show(frame := two_boxes(left, right))
        for shown, meant in zip(on_a_terminal_with(widths, written), frame.rows, strict=True):
            for char, (cluster, _) in zip(shown, meant, strict=True):
                assert char == cluster or len(cluster) != 1 or not is_certain(cluster)


def test_only_what_changed_is_written_and_in_one_piece():
    written = []
    frames = frames_into(written)
    frames.show(two_boxes("turn 1", "李: 你好 1"))
    written.clear()
    for _ in range(2):
        frames.show(two_boxes("turn 2", "李: 你好 3"))
    assert [re.sub(SEQUENCE, "", frame) for frame in written] == ["23"]


def test_a_border_between_right_to_left_texts_is_marked_as_left_to_right():
    written = []
    frames_into(written).show(two_boxes("مريم", "שרה"))
    assert re.search("مريم +\u200e│\u200e│שרה +\u200e│", re.sub(SEQUENCE, "", written[0]))
