"""Real halls in which something has happened. Each returns what a script must know of it."""

from support.clients import seat_together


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
    _play_quick_match(bob, cy)
    _play_twenty_four(bob, cy)
    latest, first = bob.ok("history")["games"]
    return {"hall": hall.address, "quick_match": first["id"], "twenty_four": latest["id"]}


def rated(programs, folder):
    """Bob has beaten Cy. Its deals differ from run to run, since a seed would leave it unrated."""
    hall = programs.serve("--data", folder)
    _play_twenty_four(programs.client(hall, "Bob"), programs.client(hall, "Cy"))
    return {"hall": hall.address}


def _play_quick_match(*players):
    seat_together(players)
    while not _caught_up(players)[0].state["result"]:
        next(player for player in players if player.state["prompt"]).move()
    for player in players:
        player.ok("leave")


def _play_twenty_four(winner, loser):
    players = winner, loser
    seat_together(players, "twenty-four", rounds=1)
    for player in players:
        _caught_up(players)
        player.act("draw")
    _caught_up(players)
    loser.act("answer", text="1+1")
    loser.act("pass")
    assert winner.answer()["type"] == "ok"
    for player in players:
        player.ok("leave")


def _caught_up(players):
    for player in players:
        player.ok("ping")
    return players
