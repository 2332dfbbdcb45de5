"""A field is edited by what a reader takes for one character."""

import pytest

from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.field import TextField
from cardhall.protocol import limits


def typed(field, *keys):
    for key in keys:
        field.press(key)
    return field.text


@pytest.mark.parametrize("cluster", ["e\u0301", "सी", "சி", "👨‍👩‍👧", "🇩🇪", "❤️", "👍🏽"])
def test_keys_move_over_and_delete_whole_clusters(cluster):
    field = TextField(20)
    assert typed(field, *cluster * 3, "backspace") == cluster * 2
    assert typed(field, "left", "x") == f"{cluster}x{cluster}"
    assert typed(field, "home", "right", "y", "right", "delete") == f"{cluster}yx"


def test_its_length_is_in_clusters_and_the_last_can_be_finished():
    assert typed(TextField(2), *"सीताराम") == "सीता"


def test_a_chat_line_is_never_longer_than_the_hall_takes_nor_cut_in_a_cluster():
    field = TextField(limits.MAX_CHAT_LENGTH)
    field.paste("a" + "👨‍👩‍👧" * 200)
    assert field.text == "a" + "👨‍👩‍👧" * 99


def test_line_breaks_in_a_paste_are_spaces():
    field = TextField(50)
    field.paste("good game\n\nagain?\n")
    assert field.text == "good game again?"


@pytest.mark.parametrize(("secret", "shown", "cursor"), [(False, "राम李", 5), (True, "***", 3)])
def test_the_cursor_stands_after_the_text(secret, shown, cursor):
    line = Canvas.blank(10, 1)
    TextField(20, "राम李", secret).draw(line)
    assert "".join(cluster for cluster, _ in line.frame.rows[0]).strip() == shown
    assert line.frame.cursor == (cursor, 0)
