"""Plug-ins are found in the home and by entry points. A broken one is named and passed over."""

import re
import sys

import pytest

from cardhall.engine.registry import BUILT_IN, GAMES, LEFT_OUT, rules_for
from cardhall.protocol.schema import schema
from support.plug_ins import TINY, install, tiny

OPTION = "    own_options = {{{!r}: option(Phrase('O'), dict.fromkeys({}, Phrase('n')))}}\n"


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (tiny("def deal(self):", "def deal(self)"), "SyntaxError", "def deal"),
        (tiny(new="import nothing_such\n"), "ModuleNotFoundError", "nothing_such"),
        (tiny(new="import sys; sys.exit(3)\n"), "SystemExit: 3", "exit"),
        (tiny('lies="pile"', 'lies="heap"'), "cannot have 'heap'", "heap"),
        (tiny("def moves", "def legal"), "needs the method `moves`", "class Tiny"),
        (tiny("    aim =", "    goal ="), "`aim` must be", "class Tiny"),
        (tiny('Phrase("Tiny")', '"Tiny"'), "`title` must be a Phrase", "title"),
        (tiny('Phrase("Tiny")', 'Phrase("{oops}")'), "`title` must be", "title"),
        (tiny('cards."),)', 'cards."))'), "`rules` must be a tuple", "rules"),
        (tiny('"tiny"', '"Tiny Game"'), "`name` must be", "name"),
        (tiny('"tiny"', '"hearts"'), "already has the name", "name"),
        (tiny('"tiny"', '"quickmatch"'), "already has the name", "name"),
        (tiny("range(2, 4)", "range(2, 100)"), "1 to 8 seats", "seat_counts"),
        (tiny(new="    deals = 3\n"), "`deals` must be a tuple", "deals"),
        (tiny(new="    deck = DECK * 2\n"), "none twice", "deck"),
        (tiny(new=OPTION.format("seconds", [1, 2])), "the kit uses", "own_options"),
        (tiny(new=OPTION.format("a b", [1, 2])), "needs a name", "own_options"),
        (tiny(new=OPTION.format("mood", ["Calm"])), "lower case", "own_options"),
        (tiny(new=OPTION.format("mood", [True, 2])), "True and False", "own_options"),
        ("print('hello')", "no subclass of CardGame", None),
    ],
    ids=lambda value: (value or "")[-20:],
)
def test_a_broken_file_is_named_with_its_cause_and_line(home, reload, capsys, text, cause, line):
    path = install(home, text, "broken.py")
    install(home, tiny('"tiny"', '"sound"'))
    reload()
    assert [*GAMES] == [*BUILT_IN, "sound"]
    (sentence,) = map(str, LEFT_OUT)
    assert str(path) in sentence
    assert cause in sentence
    if line:
        assert line in text.splitlines()[int(re.search(r", line (\d+): ", sentence)[1]) - 1]
    assert capsys.readouterr().out == ""


def test_a_name_is_for_one_file_of_each_version(home, reload):
    install(home, TINY, "a.py"), install(home, TINY, "b.py"), install(home, "1 / 0", "_draft.py")
    install(home, tiny(new="    version = 2\n"), "c.py")
    reload()
    (sentence,) = map(str, LEFT_OUT)
    assert "b.py, line 5: Another game already has the name 'tiny'." in sentence
    assert (GAMES["tiny"].rules_version, rules_for("tiny", 1).rules_version) == (2, 1)


def test_an_entry_point_names_a_class_or_a_module(tmp_path, reload, monkeypatch):
    (tmp_path / "by_class.py").write_text(TINY)
    (tmp_path / "by_module.py").write_text(tiny('"tiny"', '"small"'))
    (tmp_path / "failing.py").write_text("\n1 / 0")
    (about := tmp_path / "games-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: games\nVersion: 1\n")
    entries = "[cardhall.games]\na = by_class:Tiny\nb = failing:Game\nc = by_module\n"
    (about / "entry_points.txt").write_text(entries)
    monkeypatch.syspath_prepend(tmp_path)
    reload()
    del sys.modules["by_class"], sys.modules["by_module"]
    assert [*GAMES] == [*BUILT_IN, "tiny", "small"]
    assert "failing:Game, line 2: ZeroDivisionError" in str(LEFT_OUT[0])


def test_its_catalogue_adds_sentences_and_changes_none_of_cardhalls(home, reload, hall):
    install(home)
    entries = {"Tiny": "Diminuto", "Each plays three cards.": "{oops}", "Hearts": "No"}
    install(
        home, "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries.items()), "tiny.es.po"
    )
    install(home, "nonsense", "tiny.zh.po")
    reload()
    spanish, chinese = (
        {game["game"]: game for game in hall.player(tag, language=tag).ok("games")["games"]}
        for tag in ("es", "zh")
    )
    assert (spanish["tiny"]["title"], chinese["tiny"]["title"]) == ("Diminuto", "Tiny")
    assert spanish["tiny"]["rules"] == ["Each plays three cards."]
    assert spanish["hearts"]["title"] != "No"


def test_the_schema_is_the_same_with_a_plug_in(home, reload):
    without = schema()
    install(home), reload()
    assert schema() == without


def test_a_new_process_finds_it_in_the_usual_home(tmp_path, programs, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux can move the usual home")
    monkeypatch.delenv("CARDHALL_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    install(tmp_path / "cardhall", tiny(new=OPTION.format("level", [1, 2])))
    install(tmp_path / "cardhall", "(", "broken.py")
    run = programs.run("play", "tiny", "--game-level", 2, "--level", "easy", input="1\n" * 3)
    assert re.search(r"(?s)laid.*Game over", run.stdout)
    assert run.stderr.count("broken.py, line 1: SyntaxError") == 1
