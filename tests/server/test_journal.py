"""Restarts, and what the hall does when its file or its disk lets it down."""

import sqlite3
from contextlib import closing

import pytest

from cardhall.server.storage import journal
from cardhall.server.storage.database import StorageError, open_read_only
from cardhall.server.storage.journal import Journal
from support.clients import play_out


def stored(hall, table):
    """As another process would count its rows."""
    with open_read_only(hall.folder) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def refusal(folder):
    """The sentence with which a folder is refused. Its file must be left as it was."""
    before = (folder / "cardhall.db").read_bytes()
    with pytest.raises(StorageError) as refused:
        Journal(folder)
    assert (folder / "cardhall.db").read_bytes() == before
    return str(refused.value)


@pytest.fixture
def closed_folder(hall):
    """With a finished game and a running one."""
    play_out(hall.table())
    hall.table("Cy Di")[0].act("draw")
    hall.close()
    return hall.folder


def test_a_move_is_committed_before_anyone_hears_of_it(hall, monkeypatch):
    ann, bob = hall.table()
    rows = []
    monkeypatch.setattr(bob.link, "write", lambda _: rows.append(stored(hall, "log")))
    ann.act("draw")
    assert rows == [1]


@pytest.mark.parametrize("game", ["quick-match", "24"])
def test_after_a_kill_all_is_as_it_was_and_no_clock_has_run(hall, game):
    players = hall.table("Ann Bob Cy", game, seconds=50)
    for _ in range(7):
        hall.wait(1)
        ready = next(player for player in players if player.state["prompt"])
        ready.answer() if ready.view.get("cards") else ready.move()
    hall.wait(3)
    hall.restart(after=3600)
    hall.wait(500)
    for before in players:
        after = hall.back(before)
        assert after.state == before.state | {"events": [], "clock": before.state["clock"] - 3}
        assert after.room["commit"] == before.room["commit"]


def test_a_room_keeps_its_password_and_its_bots_through_a_restart(hall):
    ann = hall.player("Ann")
    code = ann.ok("create", game="quick-match", password="sesame")["room"]
    ann.ok("add_bot", level="expert"), ann.ok("start"), ann.move(), ann.move()
    hall.restart()
    assert hall.player("Eye").refused("join", room=code, watch=True) == "wrong_password"
    ann = hall.back(ann)
    hall.wait(2)
    assert ann.view["turns"] >= 2


def test_the_log_is_trimmed_without_losing_a_slow_games_moves(hall, monkeypatch):
    monkeypatch.setattr(journal, "MAX_LOG_ROWS", 20)
    ann, _ = hall.table(seconds=0)
    ann.act("draw")
    fast = hall.table("Cy Di", "24")
    play_out(fast)
    hall.wait(2)
    assert stored(hall, "log") == 0
    hall.restart()
    assert hall.back(ann).view == ann.view


def test_on_a_full_disk_no_move_is_acknowledged_or_told_and_play_goes_on_later(hall):
    ann, bob = hall.table()
    hall.wait(10)
    hall.fill_disk()
    assert ann.act("draw")["code"] == "unavailable"
    hall.wait(100)
    assert {len(state["view"]["hand"]) for state in ann.all("state")} == {5}
    assert not any(state["events"] for state in bob.all("state"))
    assert hall.connect().refused("hello", protocol=1, name="Cy") == "unavailable"
    hall.fill_disk(False)
    hall.wait(1)
    assert ann.state["clock"] == 50
    play_out([ann, bob])


def test_a_game_that_cannot_be_stored_neither_starts_nor_ends(hall):
    (ann,) = hall.table("Ann", "24", start=False, rounds=1)
    hall.fill_disk()
    assert (ann.refused("start"), ann.room["status"]) == ("unavailable", "waiting")
    hall.fill_disk(False)
    ann.ok("start"), ann.act("draw")
    hall.fill_disk()
    assert (ann.answer()["code"], ann.last("proof")) == ("unavailable", None)
    hall.fill_disk(False)
    hall.wait(1)
    assert ann.answer()["type"] == "ok"
    assert len(ann.ok("history")["games"]) == 1


def test_a_real_hall_whose_files_cannot_grow_loses_no_acknowledged_move(programs):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("the limits of another process cannot be set here")
    hall, unlimited = programs.serve(), resource.RLIM_INFINITY
    ann = programs.client(hall, "Ann")
    ann.ok("create", game="24"), ann.ok("start"), ann.move()
    resource.prlimit(hall.process.pid, resource.RLIMIT_FSIZE, (1, unlimited))
    assert ann.move()["code"] == "unavailable"
    hall.wait_for("Moves are refused")
    resource.prlimit(hall.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    ann.until(lambda: not ann.room["paused"])
    assert ann.move()["type"] == "ok"
    hall.close()
    assert programs.client(programs.serve(), "Ann", token=ann.token).view == ann.view


def test_a_second_hall_on_the_same_folder_is_refused(hall):
    ann, _ = hall.table()
    with pytest.raises(StorageError, match="Another hall is using"):
        Journal(hall.folder)
    assert ann.act("draw")["type"] == "ok"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("PRAGMA user_version = 99", "newer cardhall"),
        ("PRAGMA application_id = 7", "another program"),
        ("DROP TABLE ratings", "damaged"),
        ("DELETE FROM hall", "damaged"),
        ("UPDATE running SET game = x'c1'", "damaged"),
        ("UPDATE log SET move = x'93'", "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_refused_untouched(closed_folder, change, told):
    with closing(sqlite3.connect(closed_folder / "cardhall.db")) as db:
        db.executescript(change)
    assert told in refusal(closed_folder)


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"a shopping list\n" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xa5" * 8192 + data[12288:],
    ],
)
def test_a_damaged_file_is_refused_untouched(closed_folder, harm):
    file = closed_folder / "cardhall.db"
    file.write_bytes(harm(file.read_bytes()))
    assert "is damaged" in refusal(closed_folder)


def test_the_command_says_so_in_one_sentence(programs, closed_folder):
    (closed_folder / "cardhall.db").write_bytes(b"junk" * 1000)
    for command in (["serve", "--bind", "127.0.0.1", "--port", 0], ["history"]):
        run = programs.run(*command, "--data", closed_folder)
        (line,) = run.stderr.splitlines()
        assert (run.returncode, "is damaged" in line) == (1, True)
