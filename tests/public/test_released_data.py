"""What a release has stored opens whole in today's cardhall, even after a kill."""

import json

import pytest
from public import halls
from public.outputs import run_commands
from public.releases import RELEASES, each_release

from support.clients import seat_together

pytestmark = pytest.mark.long


def read_json(programs, *commands):
    printed = run_commands(programs, {" ".join(line): [*line, "--json"] for line in commands})
    return {command: json.loads(text) for command, text in printed.items()}


def without_new_keys(today, released):
    if isinstance(today, dict) and isinstance(released, dict):
        return {
            key: without_new_keys(today[key], released[key]) for key in today if key in released
        }
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [*map(without_new_keys, today, released)]
    return today


def reconnect(programs, hall, player):
    returned = programs.client(hall, player.name, token=player.token, can=halls.CAPABILITIES)
    assert returned.id == player.id
    return returned


@each_release
def test_games_ratings_tokens_and_a_paused_game(programs, release):
    hall = release.serve()
    bob, cy = release.client(hall, "Bob"), release.client(hall, "Cy")
    halls.play_quick_match(bob, cy)
    halls.play_twenty_four(bob, cy)
    seat_together([bob, cy], seconds=0)
    halls.catch_up(bob, cy)
    next(player for player in (bob, cy) if player.state["prompt"]).move()
    halls.catch_up(bob, cy)
    hall.close()
    commands = ["history"], ["replay", "1"], ["replay", "2"], ["leaderboard"]
    stored = read_json(release, *commands)
    assert (len(stored["history"]), len(stored["leaderboard"])) == (2, 4)
    assert without_new_keys(read_json(programs, *commands), stored) == stored

    hall = programs.serve()
    assert without_new_keys(read_json(programs, *commands), stored) == stored
    players = [reconnect(programs, hall, player) for player in (bob, cy)]
    halls.catch_up(*players)
    for before, after in zip((bob, cy), players, strict=True):
        assert without_new_keys(after.view, before.view) == before.view
    while not halls.catch_up(*players).state["result"]:
        assert next(player for player in players if player.state["prompt"]).move()["type"] == "ok"
    assert len(players[0].ok("history")["games"]) == 3


@pytest.mark.parametrize("commit", RELEASES[1:])
def test_finished_meets_an_open_lesson_and_the_host_key(programs, release, home):
    hall = release.serve()
    key = (home / "hall/host_key").read_text().strip()
    teacher = release.client(hall, "Teacher", host_key=key)
    finished = halls.hold_lesson(release, hall, teacher)
    tournament = halls.hold_tournament(release, hall, teacher)
    code = halls.open_lesson(teacher, options={"rounds": 2, "seconds": 0})
    ann = halls.join_meet(release, hall, code, "Ann")
    teacher.ok("steer", meet=code, do="start")
    halls.draw(ann), halls.solve(ann), halls.draw(ann)
    ann.miss()
    hall.close()
    commands = ["report", finished], ["report", tournament], ["report", "--class", "5b"]
    stored = read_json(release, *commands)

    hall = programs.serve()
    assert without_new_keys(read_json(programs, *commands), stored) == stored
    teacher = programs.client(hall, "Teacher", host_key=key, token=teacher.token)
    assert teacher.ok("board", meet=code)["status"] == "paused"
    returned = reconnect(programs, hall, ann)
    teacher.ok("steer", meet=code, do="resume")
    assert halls.catch_up(returned).view["cards"] == ann.view["cards"]
    halls.solve(returned)
    teacher.ok("steer", meet=code, do="end")
    row, *absent = teacher.ok("report", meet=code)["report"]["rows"]
    assert (row["name"], row["solved"], row["wrong"], len(absent)) == ("Ann Kim", 2, 1, 3)


@each_release
def test_a_guests_saved_token_keeps_them_the_same_player(programs, release):
    """From the second release on, the guest also refuses a hall whose certificate has changed."""
    port = 0
    for version in (release, programs):
        hall = version.serve(port=port)
        script = "create 24 rounds 1 done\nstart\ndraw\npass\nleave\n"
        assert version.run("join", hall.address, "--name", "Ann", input=script).returncode == 0
        hall.close()
        port = hall.port
    second, first = read_json(programs, ["history"])["history"]
    assert second["players"] == first["players"]
