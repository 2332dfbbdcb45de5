"""The requests that only read: the list of rooms, the record and the ratings."""

from ...engine.registry import find_game
from ...protocol import requests as ask
from ...protocol.frames import Message
from ..storage import ratings, records
from .call import Call

LISTED = 20  # games or ratings, unless more are asked for


def rooms(call: Call, request: ask.Rooms) -> Message:
    lobby = call.hall.lobby
    if request.follow:
        lobby.followers.add(call.link)
    elif request.follow is not None:
        lobby.followers.discard(call.link)
    return {"rooms": lobby.listed()}


def history(call: Call, request: ask.History) -> Message:
    db, limit = call.hall.services.committer.journal.db, request.limit or LISTED
    return {"games": records.history(db, request.since, request.player, request.before, limit)}


def replay(call: Call, request: ask.Replay) -> Message:
    return {"record": records.record(call.hall.services.committer.journal.db, request.record)}


def leaderboard(call: Call, request: ask.Leaderboard) -> Message:
    db, game = call.hall.services.committer.journal.db, request.game
    name = game and find_game(game).name
    return {"ratings": ratings.leaderboard(db, name, request.limit or LISTED)}
