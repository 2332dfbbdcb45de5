"""No text, however odd, takes more or fewer cells than it was given."""

from hypothesis import given
from hypothesis import strategies as st

from cardhall.client.frontends.terminal.canvas import RED, Canvas
from cardhall.client.text import text_width
from support.terminal import ANY_TEXT


@given(ANY_TEXT, ANY_TEXT, st.integers(-5, 12), st.integers(-5, 12))
def test_text_stays_inside_its_box(first, second, x, other_x):
    canvas = Canvas.blank(12, 3)
    inside = canvas.box()
    inside.write(x, 0, first)
    inside.write(other_x, 0, second)
    row = [cluster for cluster, _ in canvas.frame.rows[1]]
    assert row[0] == row[-1] == "│"
    whole = [[each] + [""] * (text_width(each) - 1) for each in row if each]
    assert [cell for cells in whole for cell in cells] == row


def test_red_cards_are_red_after_wide_text():
    canvas = Canvas.blank(20, 1)
    canvas.write(0, 0, "李 राम 10♥ 9♣")
    assert "".join(cluster for cluster, style in canvas.frame.rows[0] if RED in style) == "10♥"


def test_a_click_is_for_what_was_drawn_last():
    canvas = Canvas.blank(9, 3)
    canvas.box(click=print).write(1, 0, "李")
    assert [canvas.frame.click_at(x, 1) for x in (1, 2, 3, 4, 9)] == [
        print,
        None,
        None,
        print,
        None,
    ]
