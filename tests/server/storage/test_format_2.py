"""What the second format adds, also to games that were stored in the first."""

import os
import sqlite3
from contextlib import closing

import pytest

from cardhall.protocol.text import name_key
from cardhall.server.storage import records
from cardhall.server.storage.database import open_read_only
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.migrations import format_2
from cardhall.server.storage.shapes import Deal, EndedGame, Entrant, Hint, Move, Removal, SavedGame

NAMES = {"İpek": ["ipek", "IPEK", "İPEK"], "Işık": ["IŞIK", "ışık"], "Ζωή": ["ΖΩΗ", "ζωή"]}


def deal_of(name):
    return Deal("quick-match", 1, {}, [Entrant("0" * 16, name, False, None)], "random", "", [], 0)


def found(db, name):
    return [game["id"].partition("-")[2] for game in records.history(db, None, name, None, 20)]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_found_in_any_capitals_in_old_games_and_new(old_folder, monkeypatch, name):
    monkeypatch.setattr(format_2, "GAMES_PER_STEP", 2)
    with closing(sqlite3.connect(old_folder / "cardhall.db")) as db, db:
        db.execute("UPDATE played SET who = ? WHERE who = 'ann'", (name_key(name),))
    spellings = [name, *NAMES[name]]
    with open_read_only(old_folder) as db:
        assert [found(db, each) for each in spellings] == [["4", "2", "1"]] * len(spellings)
    with closing(Journal(old_folder)) as journal:
        journal.write([], [EndedGame("KQZT", deal_of(name), [], [], None, 2e9)])
        for each in spellings:
            assert found(journal.db, each) == ["6", "4", "2", "1"]


def test_a_record_has_its_hints_and_an_old_one_has_none(old_folder):
    with open_read_only(old_folder) as db:
        assert records.record(db, "1")["hints"] == []
    with closing(Journal(old_folder)) as journal:
        journal.write([], [EndedGame("KQZT", deal_of("Ann"), [], [], None, 2e9, [Hint(3, 0)])])
        assert records.record(journal.db, "1")["hints"] == []
        assert records.record(journal.db, "6")["hints"] == [{"move": 3, "seat": 0}]


def test_a_running_game_comes_back_with_all_that_it_knew(tmp_path):
    known = {"hints": [Hint(0, 0)], "removals": [Removal(1, 0)]}
    game = SavedGame("KQZT", deal_of("Ann"), 1, waited=7.5, **known)
    with closing(Journal(tmp_path)) as journal:
        journal.write([], saved=[game])
    with closing(Journal(tmp_path)) as journal:
        assert journal.games_to_restore == [game]


def test_the_certificate_is_kept_in_a_file_that_only_its_owner_reads(old_folder):
    (old_folder / "cardhall.db").chmod(0o644)
    with closing(Journal(old_folder)) as journal:
        assert journal.identity() is None
        journal.store_identity("first", "key")
        journal.store_identity("certificate", "key")
        if os.name == "posix":
            files = [old_folder / "cardhall.db", old_folder / "cardhall.db-wal"]
            assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
    with closing(Journal(old_folder)) as journal:
        assert journal.identity() == ("certificate", "key")


@pytest.mark.parametrize("moves", [2, 40, 500])
def test_the_size_of_a_game_is_about_what_the_file_grows_by(tmp_path, moves):
    made = [Move(0, {"type": "draw"}, "person", 1000, None)] * moves
    game = EndedGame("KQZT", deal_of("Ann"), made, [], None, 2e9)
    with closing(Journal(tmp_path)) as journal:
        journal.write([], [game] * 1000)
    assert 0.4 < (tmp_path / "cardhall.db").stat().st_size / (1000 * records.size_of(game)) < 1.3


def test_a_page_of_history_takes_as_many_steps_among_many_games_as_among_few(tmp_path):
    def steps(db, player):
        counted = []
        db.set_progress_handler(lambda: counted.append(1), 10)
        assert len(records.history(db, None, player, None, 200)) == 200
        db.set_progress_handler(None, 0)
        return len(counted)

    games = [EndedGame("KQZT", deal_of("İpek"), [], [], None, 2e9)] * 250
    with closing(Journal(tmp_path)) as journal:
        journal.write([], games)
        few = [steps(journal.db, player) for player in (None, "ipek")]
        journal.write([], games * 10)
        many = [steps(journal.db, player) for player in (None, "ipek")]
    assert many == pytest.approx(few, abs=5)
