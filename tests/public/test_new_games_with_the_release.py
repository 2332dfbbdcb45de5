"""A release's clients at a hall that plays games which they do not know, and the reverse."""

import json

import pytest
from public import halls
from public.releases import FIRST, HERE, SECOND, each_release

from support.clients import seat_together
from support.kit import KIT_GAMES
from support.programs import Program

pytestmark = pytest.mark.long
NEWER = "needs a newer cardhall"
TODAY = ["notice", "meet", "hint", "switch", "table"]


@pytest.fixture
def hall(commands):
    return commands.serve()


def people(programs, hall, count):
    return [programs.client(hall, name, can=TODAY) for name in ("Bob", "Cy", "Di", "Ed")[:count]]


def lasting(deals, game):
    return {"deals": deals, "target": 500} if KIT_GAMES[game].targets else {}


def play_out(*players):
    while not halls.catch_up(*players).state["result"]:
        if asked := [player for player in players if player.state["prompt"]]:
            asked[0].move()
        else:
            players[0].receive()


def seat_names(client):
    return [seat["name"] for seat in halls.catch_up(client).room["seats"]]


@each_release
@pytest.mark.parametrize("game", KIT_GAMES)
def test_a_program_plays_a_new_game_from_its_legal_moves(release, programs, hall, game):
    others = people(programs, hall, KIT_GAMES[game].seat_counts[0] - 1)
    code = seat_together(others, game, start=False, **lasting(10, game))
    ada = release.keep(
        Program([release.python, "-P", HERE / "library_any_game.py", hall.address, code])
    )
    ada.wait_for("Sat down"), others[0].ok("start")
    play_out(*others)
    assert ada.finish() == 0, ada.output
    moves = len(others[0].last("proof")["moves"])
    assert ada.output.splitlines()[1:] == ["not_checked", f"{game} {moves} {len(others) + 1}"]


@each_release
def test_the_record_is_listed_and_a_replay_says_why_not(release, programs, hall):
    players = people(programs, hall, 4)
    for game, rules in KIT_GAMES.items():
        table = players[: rules.seat_counts[0]]
        seat_together(table, game, **lasting(1, game)), play_out(*table)
        for player in table:
            player.ok("leave")

    def run(*command, input=""):
        done = release.run(*command, "--hall", hall.address, input=input)
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    for command in (["history"], ["history", "--json"], ["leaderboard"], ["leaderboard", "--json"]):
        listed = run(*command)
        assert all(game in listed for game in KIT_GAMES), listed
    latest = json.loads(run("history", "--json"))[0]["id"]
    assert NEWER in run("replay", latest) and NEWER in run("history", "--csv")
    script = ["history", "1", "leaderboard", "quit"]
    lobby = release.run("join", hall.address, "--name", "Ann", input="\n".join(script))
    assert (lobby.returncode, NEWER in lobby.stdout + lobby.stderr) == (0, True), lobby
    assert "hearts" in lobby.stdout


@each_release
@pytest.mark.parametrize("way", ["join", "watch"])
def test_a_person_is_told_and_keeps_no_seat(release, programs, hall, way):
    (bob,) = people(programs, hall, 1)
    code = seat_together([bob], "hearts", start=False)
    ann = release.start("join", hall.address, "--name", "Ann")
    ann.wait_for(f"{code} hearts"), ann.type(way, code), ann.wait_for(NEWER)
    assert (seat_names(bob), bob.room["watchers"]) == (["Bob"], 0)
    ann.type("quit")
    assert ann.finish() == 0, ann.output


@each_release
def test_a_bot_takes_no_seat(release, programs, hall):
    (bob,) = people(programs, hall, 1)
    run = release.run("bot", hall.address, "--room", seat_together([bob], "hearts", start=False))
    assert run.returncode and "has another game" in run.stderr and "Traceback" not in run.stderr
    assert len(bob.all("room")) == 1 and seat_names(bob) == ["Bob"]


@each_release
def test_a_person_and_a_bot_leave_a_room_that_changes_to_a_new_game(release, programs, hall):
    (bob,) = people(programs, hall, 1)
    code = seat_together([bob], start=False)
    ann = release.start("join", hall.address, "--name", "Ann", "--room", code)
    bot = release.start("bot", hall.address, "--name", "Old", "--room", code)
    ann.wait_for(f"in room {code}"), bot.wait_for("sat down")
    bob.ok("set_options", game="go-fish")
    ann.wait_for("plays Go Fish next"), bot.wait_for("another game"), bot.finish()
    assert seat_names(bob) == ["Bob"]
    ann.type("quit")
    assert (ann.finish(), "Traceback" in bot.output) == (0, False), ann.output + bot.output


@each_release
def test_a_tournament_goes_on_without_those_who_cannot_play_it(release, programs, hall, home):
    host = halls.connect_host(programs, hall, home / "hall")
    fields = {"game": "hearts", "options": {"deals": 1}, "games": 1}
    code = host.ok("open_meet", format="tournament", **fields)["meet"]
    ann = release.start("join", hall.address, "--name", "Ann")
    ann.type("join", code), ann.wait_for(NEWER)
    assert "has another game" in release.run("bot", hall.address, "--room", code).stderr
    bob, _ = (halls.join_meet(programs, hall, code, name) for name in ("Bob", "Cy"))
    host.ok("steer", meet=code, do="start"), bob.until(lambda: bob.state)
    assert bob.state["names"] == ["Cy", "Bob", "Robo", "Bolt"]
    if release.commit != FIRST:
        script = "\n".join([code, "board", "next"])
        managed = release.run("manage", hall.address, "--name", "Ms", input=script)
        assert (managed.returncode, managed.stderr) == (0, ""), managed.stdout
        bob.until(lambda: bob.state["result"])
        assert "Bob" in release.run("report", "--hall", hall.address).stdout
    ann.type("quit")
    assert ann.finish() == 0, ann.output


@each_release
@pytest.mark.parametrize("entry", ["play", "create"])
def test_todays_client_offers_only_the_games_of_a_released_hall(release, commands, entry):
    run = commands.run("join", release.serve().address, "--name", "Ann", input=f"{entry}\n")
    assert "24 Points" in run.stdout and "Hearts" not in run.stdout, run.stdout


@pytest.mark.parametrize("commit", [SECOND])
def test_todays_host_is_offered_only_the_tournaments_of_a_released_hall(release, commands, home):
    hall = halls.empty(release, home / "hall")["hall"]
    run = commands.run("manage", hall, "--name", "Ms", input="tournament\n")
    assert "24 Points" in run.stdout and "Hearts" not in run.stdout, run.stdout
