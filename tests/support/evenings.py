"""A family that plays on phones in a `LocalHall`."""

from support.clients import seat_together

# What the page says in its `hello`.
PHONE = {"hold": True, "can": ["switch", "notice", "meet", "hint", "table"]}


def family(hall, people, game="24", games=0, **hello):
    """Seat them in a room, in which the first has won so many games of one hand."""
    players = [hall.player(name, **PHONE, **hello) for name in people.split()]
    seat_together(players, game, start=False, **({"rounds": 1} if game == "24" else {}))
    for _ in range(games):
        players[0].ok("start")
        win(players[0], players)
    return players


def wake(hall, client):
    return hall.back(client, **PHONE)


def win(winner, players):
    for player in players:
        player.act("draw")
    assert winner.answer()["type"] == "ok"


def names(client):
    return [seat["name"] for seat in client.room["seats"]]


def tally(client):
    return {row["name"]: (row["wins"], row["games"]) for row in client.room["tally"]}
