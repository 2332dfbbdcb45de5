"""No text, however odd, takes more or fewer cells than it was given."""

from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.text import clipped, showable, width_of, wrapped

ODD = st.sampled_from("a 李😀\u0301\u200d\ufe0f\x1b\x9b\n\t\u202e♥🇩")
TEXT = st.text(ODD | st.characters(), max_size=40)


@given(TEXT, TEXT, st.integers(-5, 12), st.integers(-5, 12))
def test_text_stays_inside_its_box(first, second, x, other_x):
    canvas = Canvas.blank(12, 3)
    inside = canvas.box()
    inside.write(x, 0, first)
    inside.write(other_x, 0, second)
    row = "".join(cell.text for cell in canvas.sheet.rows[1])
    assert row[0] == row[-1] == "│"
    assert all(wcwidth(char) >= 0 for char in row)
    assert sum(map(wcwidth, row)) == 12


@given(TEXT, st.integers(4, 20))
def test_wrapping_loses_nothing_and_clipping_fits(text, width):
    lines = wrapped(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(showable(text).split())
    assert width_of(clipped(text, width)) <= width
