"""The requests that only read. A long one yields between its steps, so that others get a turn."""

from itertools import islice
from typing import Any

from ...engine.description import describe
from ...engine.game import Game, Refused
from ...engine.notation import Notation
from ...engine.registry import GAMES, find_game, rules_for
from ...engine.replay import replay as play_again
from ...engine.review import review_slowly
from ...language import tr
from ...protocol import limits
from ...protocol import requests as ask
from ...protocol.deal import seed_of
from ...protocol.frames import Message
from ...protocol.messages import Record, ReplayStep, Summary
from ..storage import ratings, records
from .call import Call, Steps, shortened

LISTED = 20  # games or ratings, unless more are asked for
GAMES_A_STEP = 25


def games(call: Call, request: ask.Games) -> Message:
    return {"games": [describe(game) for game in GAMES.values()]}


def rooms(call: Call, request: ask.Rooms) -> Message:
    listing = call.hall.lobby.listing
    if request.follow:
        listing.followers.add(call.link)
    elif request.follow is not None:
        listing.followers.discard(call.link)
    return {"rooms": listing.listed_for(call.player)}


def leaderboard(call: Call, request: ask.Leaderboard) -> Message:
    name = request.game and find_game(request.game).name
    return {"ratings": ratings.leaderboard(call.hall.db, name, request.limit or LISTED)}


def history(call: Call, request: ask.History) -> Steps:
    player = request.player and shortened(request.player)
    before = request.before and shortened(request.before)
    found: list[Summary] = []
    wanted = request.limit or LISTED
    while True:
        step = min(GAMES_A_STEP, wanted - len(found))
        page = records.history(call.hall.db, request.since, player, before, step, call.guest)
        found += page
        if len(page) < step or len(found) == wanted:
            return {"games": found}
        before = page[-1]["id"]
        yield


def replay(call: Call, request: ask.Replay) -> Steps:
    record = _shown(call, request.record)
    if not request.views:
        return {"record": record}
    yield
    game, seats = dealt(record), range(len(record["players"]))
    first = request.offset or 0
    end = first + limits.REPLAY_STEPS
    steps: list[ReplayStep] = []

    def add(seat: int | None, by: Any, at: float, events: list[Any]) -> None:
        views = [game.view(each) for each in seats]
        steps.append({"seat": seat, "by": by, "at": at, "events": events, "views": views})

    if first == 0:
        add(None, None, 0, [])
    for number, step in enumerate(islice(play_again(game, record["moves"]), end - 1), 1):
        yield
        if number >= first:
            add(step.seat, step.by, step.at, step.events)
    return {"record": record, "steps": steps, "next": end if end <= len(record["moves"]) else None}


def review(call: Call, request: ask.Review) -> Steps:
    if request.record is not None:
        record = _shown(call, request.record)
    elif last := call.room.last_record:
        record = records.record(call.hall.db, str(last))
    else:
        raise Refused("no_such_record", tr("No game has ended in this room yet."))
    yield
    game, names = dealt(record), [who["name"] for who in record["players"]]
    hints, notation = record.get("hints", []), Notation(bool(request.symbols))
    rounds: list[object] = []
    yield
    for reviewed in review_slowly(game, record["moves"], names, hints, notation):
        if reviewed:
            rounds.append(reviewed)
        yield
    return {"rounds": rounds}


def _shown(call: Call, name: str) -> Record:
    record = records.record(call.hall.db, shortened(name), call.guest)
    call.hall.lobby.in_play.check_may_show(record["secret"])
    return record


def dealt(record: Record) -> Game:
    rules = rules_for(record["game"], record["rules"])
    if rules is None:
        raise Refused("no_such_game", tr("That game needs a newer cardhall: tell the host."))
    seed = seed_of(record["secret"], record["salts"])
    return rules(seed, len(record["players"]), record["options"])
