"""`NAME=STRATEGY`, and the prefix of what an entry prints."""

import io

import pytest

from cardhall.client.bots.arena.schedule import parse_entry
from cardhall.client.bots.arena.worker import PrefixedStream


@pytest.mark.parametrize(
    ("typed", "strategy", "name"),
    [
        ("Ada=ada.py", "ada.py", "Ada"),
        (" Ada  L. = EXPERT ", "expert", "Ada L."),
        ("李雷=C:\\bots\\li.py:play", "C:\\bots\\li.py:play", "李雷"),
        ("Eve=exec:bot --depth=3", "exec:bot --depth=3", "Eve"),
        ("Ada=rate=1/bot.py", "rate=1/bot.py", "Ada"),
    ],
)
def test_a_name_stands_before_the_first_equals_sign(typed, strategy, name):
    assert parse_entry(typed) == (strategy, name)


@pytest.mark.parametrize(
    "typed",
    ["exec:env DEPTH=3 bot", "./a=b.py", "C:\\a=b.py", "rate=1/bot.py", "rate=1/bot.py:play"],
)
def test_a_path_or_a_command_keeps_its_equals_sign(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rate=1").mkdir()
    (tmp_path / "rate=1/bot.py").touch()
    assert parse_entry(typed) == (typed, None)


def test_an_unfinished_line_is_not_taken_for_the_next_entrys():
    stream, prefixes = io.StringIO(), iter(["[A] ", "[B] ", "", "[A] "])
    prefixed = PrefixedStream(stream, lambda: next(prefixes))
    prefixed.writelines(["one", " "])
    prefixed.write("two\nthree")
    prefixed.write("plain\n")
    prefixed.write("more\n")
    prefixed.flush()
    assert stream.getvalue() == "[B] two\nplain\n[A] one more\n[B] three\n"
