"""What a release has stored opens, whole, in this version. Never make a file in formats/ again."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardhall.client.app.replays import deal_again
from cardhall.engine.replay import replay_moves
from cardhall.server.transport.certificate import load_certificate
from support.local_hall import LocalHall
from support.meets import report_of

FORMATS = Path(__file__).with_name("formats")
each_format = pytest.mark.parametrize("number", [file.stem for file in FORMATS.glob("*.db")])


def copy_of(number, folder):
    """Put the database in `folder`, and return what its own version made of it."""
    shutil.copy(FORMATS / f"{number}.db", folder / "cardhall.db")
    return json.loads((FORMATS / f"{number}.json").read_bytes())


def has_all_of(old, new):
    """Later versions may add fields, at any depth."""
    if isinstance(old, dict):
        return all(key in new and has_all_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(has_all_of, old, new))
    return old == new


@each_format
def test_finished_games_and_ratings_are_as_they_were_and_replay_alike(tmp_path, number):
    then = copy_of(number, tmp_path)
    with closing(LocalHall(tmp_path)) as hall:
        hall.clock.epoch += 3 * 24 * 3600  # a daily game is hidden while its date can be played
        eye = hall.player("Eye")
        assert eye.ok("about")["hall"]["id"] == then["hall"]
        assert has_all_of(then["ratings"], eye.ok("leaderboard")["ratings"])
        games = eye.ok("history")["games"]
        records = [eye.ok("replay", record=game["id"])["record"] for game in games]
    assert has_all_of(then["records"], records)
    for record in records:
        game = deal_again(record)
        assert len(list(replay_moves(game, record["moves"]))) == len(record["moves"])
        assert has_all_of(record["result"], game.result)


@each_format
def test_running_games_come_back_as_they_were_and_can_be_finished(tmp_path, number):
    seats = copy_of(number, tmp_path)["seats"]
    with closing(LocalHall(tmp_path)) as hall:
        players = [hall.player("Anyone", token=seat.pop("token")) for seat in seats]
        for player, seat in zip(players, seats, strict=True):
            assert has_all_of(seat, {"player": player.id, **player.room, **player.state})
        eye, locked = hall.player("Eye"), {"room": seats[0]["room"], "watch": True}
        assert eye.refused("join", **locked) == "wrong_password"
        eye.ok("join", **locked, password="sesame")
        for _ in range(1000):
            for player in players:
                assert not player.state["prompt"] or player.move()["type"] == "ok"
            hall.wait(1)
        assert all(player.state["result"] for player in players)


each_later_format = pytest.mark.parametrize(
    "number", [file.stem for file in FORMATS.glob("*.db") if file.stem != "1"]
)


@each_later_format
def test_the_key_the_hosts_decisions_the_marks_and_the_bests_are_as_they_were(tmp_path, number):
    then = copy_of(number, tmp_path)
    with closing(LocalHall(tmp_path)) as hall:
        assert load_certificate(hall.journal).fingerprint == then["fingerprint"]
        for token, asked in then["replies"]:
            who = hall.player("Anyone", token=token) if token else hall.host()
            for request, reply in asked:
                assert has_all_of(reply, who.ok(**request)), request
        banned = hall.connect().refused("hello", protocol=1, name="Anyone", token=then["banned"])
        assert banned == "banned"
        for token, name in then["names"].items():
            assert hall.player("Anyone", token=token).name == name


@each_later_format
def test_open_meets_go_on_from_where_they_were(tmp_path, number):
    then = copy_of(number, tmp_path)
    with closing(LocalHall(tmp_path)) as hall:
        host = hall.host()
        for meet in then["open_meets"]:
            guests = [hall.player("Anyone", token=token) for token in meet["tokens"]]
            assert has_all_of(meet["views"], [guest.view for guest in guests])
            host.ok("steer", meet=meet["code"], do="resume")
            for _ in range(500):
                for guest in guests:
                    assert not guest.state["prompt"] or guest.move()["type"] == "ok"
                hall.wait(1)
            rows = report_of(host, meet["code"])["rows"]
            assert [row["finished"] for row in rows] == [meet["rounds"]] * len(guests)


def test_the_manuals_sql_deletes_games(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    one_game, anns = re.findall(r'sqlite3 cardhall.db "(.*)"', manual)
    copy_of(1, tmp_path)
    monkeypatch.chdir(tmp_path)

    def after(script):
        with closing(sqlite3.connect("cardhall.db")) as db:
            db.executescript(script)
        with closing(LocalHall(tmp_path)) as hall:
            eye = hall.player("Eye")
            rated = {each["name"] for each in eye.ok("leaderboard")["ratings"]}
            return [game["id"][-1] for game in eye.ok("history")["games"]], "Ann" in rated

    assert after("") == (["5", "4", "3", "2", "1"], True)
    assert after(one_game.replace("12", "3")) == (["5", "4", "2", "1"], True)
    assert after(anns) == (["5"], False)
