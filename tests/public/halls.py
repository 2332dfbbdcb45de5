"""Real halls in which something has happened. Each function returns the values that scripts use."""

import shutil

from public.releases import SECOND, frozen_file

from support.clients import seat_together

ROSTER = ["Ann Kim", "Bob Lee", "Cy Roy", "Di Fox"]
CAPABILITIES = ["notice", "meet", "hint"]


def empty(programs, folder):
    return {"hall": programs.serve("--data", folder, "--seed", 1).address}


def locked(programs, folder):
    return {"hall": programs.serve("--data", folder, "--password", "open sesame").address}


def busy(programs, folder):
    """One room waits, one plays and one is locked."""
    hall = programs.serve("--data", folder, "--seed", 1)
    bob, cy, di, ed = (programs.client(hall, name) for name in ("Bob", "Cy", "Di", "Ed"))
    return {
        "hall": hall.address,
        "waiting": seat_together([bob], "twenty-four", start=False),
        "playing": seat_together([cy, di], seconds=0),
        "locked": ed.ok("create", game="quick-match", password="psst")["room"],
    }


def played(programs, folder):
    """A game of each kind has ended."""
    hall = programs.serve("--data", folder, "--seed", 1)
    bob, cy = programs.client(hall, "Bob"), programs.client(hall, "Cy")
    play_quick_match(bob, cy)
    play_twenty_four(bob, cy)
    latest, first = bob.ok("history")["games"]
    return {"hall": hall.address, "quick_match": first["id"], "twenty_four": latest["id"]}


def rated(programs, folder):
    """Bob has beaten Cy. The deals differ from run to run, since a seeded game is not rated."""
    hall = programs.serve("--data", folder)
    play_twenty_four(programs.client(hall, "Bob"), programs.client(hall, "Cy"))
    return {"hall": hall.address}


def teaching(programs, folder):
    """A lesson is running, in which Bob has solved the first of two hands."""
    hall = programs.serve("--data", folder, "--seed", 1)
    teacher = connect_host(programs, hall, folder)
    code = open_lesson(teacher, options={"rounds": 2, "seconds": 0})
    bob = join_meet(programs, hall, code, "Bob")
    teacher.ok("steer", meet=code, do="start")
    draw(bob)
    bob.miss()
    solve(bob)
    return {"hall": hall.address, "lesson": code}


def closed_after_class(programs, folder):
    """The folder in which the second release stored `hold_lesson` and `hold_tournament`.

    It is a copy, and no hall runs in it, so that the seconds in its reports are always the same.
    """
    folder.mkdir(parents=True)
    shutil.copy(frozen_file(SECOND, "cardhall.db"), folder)
    return {}


def play_quick_match(*players):
    seat_together(players)
    while not catch_up(*players).state["result"]:
        next(player for player in players if player.state["prompt"]).move()
    for player in players:
        player.ok("leave")


def play_twenty_four(winner, loser):
    seat_together([winner, loser], "twenty-four", rounds=1)
    _play_round(winner, loser)
    winner.ok("leave")
    loser.ok("leave")


def hold_lesson(programs, hall, teacher):
    """Run a lesson to its end and return its id. Bob solves, Cy errs, Di is late, Ann is absent."""
    code = open_lesson(teacher, options={"rounds": 3}, minutes=20)
    bob, cy = (join_meet(programs, hall, code, name) for name in ("Bob", "Cy"))
    teacher.ok("steer", meet=code, do="start")
    draw(bob), solve(bob)
    draw(bob), bob.ok("hint", prompt=bob.state["prompt"]), solve(bob)
    draw(cy), cy.miss(), solve(cy)
    draw(cy), cy.act("pass")
    di = join_meet(programs, hall, code, "Di")
    draw(di), di.act("pass")
    teacher.ok("steer", meet=code, do="end")
    return teacher.ok("report", meet=code)["report"]["info"]["id"]


def hold_tournament(programs, hall, organiser):
    """Run a tournament of one game, in which Ed beats Flo, and return its id."""
    fields = {"game": "twenty-four", "options": {"rounds": 1}, "games": 1, "title": "Cup"}
    code = organiser.ok("open_meet", format="tournament", **fields)["meet"]
    ed, flo = (join_meet(programs, hall, code, name) for name in ("Ed", "Flo"))
    organiser.ok("steer", meet=code, do="start")
    ed.until(lambda: ed.state)
    _play_round(ed, flo)
    ed.until(lambda: (ed.last("left") or {}).get("code") == "closed")
    return organiser.ok("report", meet=code)["report"]["info"]["id"]


def connect_host(programs, hall, folder):
    return programs.client(hall, "Teacher", host_key=(folder / "host_key").read_text().strip())


def open_lesson(teacher, **fields):
    fields |= {"class": "5b", "roster": ROSTER, "hints": True}
    return teacher.ok("open_meet", format="lesson", game="twenty-four", **fields)["meet"]


def join_meet(programs, hall, code, name):
    player = programs.client(hall, name, can=CAPABILITIES)
    player.ok("join", room=code)
    return player


def draw(player):
    assert catch_up(player).act("draw")["type"] == "ok"
    catch_up(player)


def solve(player):
    assert catch_up(player).answer()["type"] == "ok"


def catch_up(*players):
    """Read all that the hall has sent to each player, and return the first of them."""
    for player in players:
        player.ask("ping")  # a quick game passes the rate limit, but a refusal comes last too
    return players[0]


def _play_round(winner, loser):
    for player in (winner, loser):
        catch_up(player).act("draw")
    catch_up(loser).miss()
    loser.act("pass")
    solve(winner)
