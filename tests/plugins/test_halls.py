"""A plug-in that fails ends its room alone. One that is removed or changed loses nothing."""

import json

import pytest

from cardhall.server.rooms import lobby
from cardhall.server.storage import journal
from support.clients import seat_together
from support.plug_ins import EXAMPLE, TINY, install, tiny

PLAY = "def play(self, seat, move):"


def table(hall, names="Ann Bob", start=True):
    players = [hall.player(name, can=["table"], hold=True) for name in names.split()]
    seat_together(players, "tiny", start)
    return players


def finish(players):
    while movers := [player for player in players if player.state["prompt"]]:
        assert movers[0].act(**movers[0].state["legal"][0])["type"] == "ok"
    assert players[0].state["result"]


@pytest.mark.parametrize(
    "text",
    [
        tiny("def deal(self):", "def deal(self):\n        1 / 0"),
        tiny(PLAY, f"{PLAY}\n        1 / 0"),
        tiny(PLAY, f"{PLAY}\n        raise SystemExit"),
        tiny(PLAY, f"{PLAY}\n        self.fact = object()"),
        tiny(new="    def prompt(self, seat):\n        1 / 0\n"),
        tiny(new="    def notes(self):\n        return [1 / any(self.hand)][:0]\n"),
        tiny("laid {card}", "laid {crad}"),
    ],
    ids=["deal", "play", "exit", "fact", "first words", "last words", "sentence"],
)
def test_a_fault_in_play_ends_its_room_and_nothing_else(home, reload, hall, text):
    install(home, text), reload()
    others = hall.table("Cy Di")
    players = table(hall, start=False)
    players[0].ask("start")
    while not players[0].last("left"):
        mover = next(player for player in players if player.state["prompt"])
        mover.act(**mover.state["legal"][0])
    assert [player.last("left")["code"] for player in players] == ["failed"] * 2
    assert others[0].move()["type"] == "ok"
    hall.restart()
    assert [room.code for room in hall.hall.rooms()] == [others[0].room["room"]]


@pytest.mark.parametrize(
    "away", [None, tiny(new="    version = 2\n"), "("], ids=["removed", "another version", "broken"]
)
def test_what_is_stored_waits_until_the_plug_in_is_back(home, reload, hall, monkeypatch, away):
    path = install(home)
    reload()
    ann, bob = table(hall)
    finish([ann, bob])
    ann.ok("start"), ann.act(**ann.state["legal"][0])
    ratings, code = ann.ok("leaderboard")["ratings"], ann.room["room"]

    path.unlink() if away is None else install(home, away)
    reload(), hall.restart()
    cy, _ = hall.table("Cy Di")
    assert [room["room"] for room in cy.ok("rooms")["rooms"]] == [cy.room["room"]]
    (game,) = cy.ok("history")["games"]
    assert (
        "version 1 of the plug-in tiny"
        in cy.ask("replay", record=game["id"], views=True)["message"]
    )
    letters = iter(code + "BBBB")
    with monkeypatch.context() as patch:
        patch.setattr(lobby.secrets, "choice", lambda _: next(letters))
        assert hall.hall.lobby.free_code() == "BBBB"
    monkeypatch.setattr(journal, "MAX_LOG_ROWS", 0)
    cy.move(), hall.wait(3)
    assert hall.journal.db.execute("SELECT * FROM log").fetchall() == []

    install(home), reload(), hall.restart()
    players = [hall.back(player) for player in (ann, bob)]
    assert [player.view for player in players] == [ann.view, bob.view]
    assert players[0].ok("leaderboard", game="tiny")["ratings"] == ratings != []
    assert players[0].ok("replay", record=game["id"], views=True)["steps"]
    finish(players)


def test_a_player_who_sat_down_elsewhere_meanwhile_is_in_one_room(home, reload, hall):
    path = install(home)
    reload()
    ann, _ = table(hall)
    path.unlink(), reload(), hall.restart()
    seat_together([hall.back(ann), cy := hall.player("Cy")], "quick-match", True)
    install(home), reload(), hall.restart()
    assert hall.back(ann).view == ann.view
    assert [seat.player and seat.name for seat in hall.hall.rooms()[1].seats] == [None, "Cy"]
    assert hall.back(cy).view["game"] == "quick-match"


def test_a_tournament_waits_too_and_so_does_its_backup(home, reload, hall, commands, tmp_path):
    path = install(home)
    reload()
    host = hall.host()
    code = host.ok("open_meet", format="tournament", game="tiny", games=1)["meet"]
    players = [hall.player(name) for name in ("Ann", "Bob")]
    for player in players:
        player.ok("join", room=code)
    host.ok("steer", meet=code, do="start"), hall.wait(10)
    mover = next(player for player in players if player.state["prompt"])
    mover.act(**mover.state["legal"][0])

    path.unlink(), reload(), hall.restart()
    assert hall.player("Cy").refused("join", room=code) == "no_such_room"
    hall.close()
    backup = tmp_path / "hall.backup"
    assert "plug-in tiny" in commands.run("report", "--data", hall.folder).stderr
    for line in (["backup", backup], ["restore", backup, "--yes"]):
        run = commands.run(*line, "--data", hall.folder)
        assert run.returncode == 0, run.stderr

    install(home), reload(), hall.restart()
    back = [hall.back(player) for player in players]
    hall.host().ok("steer", meet=code, do="resume"), hall.wait(1)
    assert [player.view for player in back] == [player.view for player in players]
    finish(back)


def test_a_game_that_an_edit_has_spoilt_is_ended_and_says_so(home, reload, hall):
    install(home), reload()
    players, others = table(hall), hall.table("Cy Di")
    finish(players)
    players[0].ok("start"), players[0].act(**players[0].state["legal"][0])
    install(home, tiny("def deal(self):", "def deal(self):\n        self.shuffle(self.pile)"))
    reload(), hall.restart()
    assert [room.code for room in hall.hall.rooms()] == [others[0].room["room"]]
    eye = hall.player("Eye")
    for game in eye.ok("history")["games"]:
        assert "has been changed" in eye.ask("replay", record=game["id"], views=True)["message"]


def test_a_game_for_one_makes_no_lesson(home, reload, hall):
    install(home, tiny("range(2, 4)", "range(1, 4)")), reload()
    assert hall.host().refused("open_meet", format="lesson", game="tiny") == "bad_option"


@pytest.mark.long
@pytest.mark.parametrize(
    ("own", "verdict"),
    [(TINY, "Deal checked"), (tiny("hand, 3", "hand, 4"), "not checked"), ("", "not checked")],
    ids=["the same file", "another file", "none"],
)
def test_a_guest_plays_it_whatever_they_have(home, tmp_path, programs, monkeypatch, own, verdict):
    install(home)
    hall = programs.serve()
    monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "guest"))
    install(tmp_path / "guest", own)
    ann = programs.start("join", hall.address, "--name", "Ann")
    ann.type("create tiny", "bot expert", "start", *["1"] * 3)
    ann.wait_for(rf"(?s)laid.*Game over.*{verdict}")


@pytest.mark.long
def test_the_arenas_workers_have_it(home, programs):
    install(home, EXAMPLE.read_text("utf-8"))
    line = "arena thirty-one normal easy --games 40 --seed 1 --jobs 2 --triples --json"
    normal, easy = json.loads(programs.run(*line.split()).stdout)["players"]
    assert normal["wins"] > 3 * easy["wins"]
