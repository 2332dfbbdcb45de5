"""The requests that only read: games, rooms, history, replays, ratings and personal bests."""

from collections.abc import Generator
from datetime import date
from itertools import islice
from typing import Any

from ...engine.cards import Notation
from ...engine.description import describe
from ...engine.game import Game, Refused
from ...engine.registry import GAMES, find_game, rules_for
from ...engine.replay import replay_moves, review_in_steps
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol import requests as ask
from ...protocol.deal import seed_of
from ...protocol.frames import Message
from ...protocol.messages import Best, Day, Mark, Record, ReplayStep, Summary
from ..rooms import actions
from ..storage import ratings, records, solo
from .call import Call, Steps, shortened

# JOINED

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
    for number, step in enumerate(islice(replay_moves(game, record["moves"]), end - 1), 1):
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
    for reviewed in review_in_steps(game, record["moves"], names, hints, notation):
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


# JOINED

# Without symbols, and with them.
SIGNS: dict[Mark, str] = {"solved": "+🟩", "hinted": "?🟨", "missed": "-⬛"}


def daily(call: Call, request: ask.Daily) -> Message:
    day, address = _day_of(call, request.date), call.link.account.address
    games = [find_game(request.game)] if request.game else GAMES.values()
    game = next((game for game in games if game.daily is not None), None)
    if game is None:
        raise Refused("no_such_game", tr("That game has no hands of the day."))
    options = game.fill_options(game.daily or {})
    room = call.hall.lobby.open(game, options, None, address, day.isoformat())
    room.seating.add(call.player, watch=False)
    try:
        actions.start(room, address)
    except Refused:
        room.let_go(call.player)  # who has not been told of it yet
        room.close("closed", Phrase("The room has closed: all its players have left."))
        raise
    return {"room": room.code}


def bests(call: Call, request: ask.Bests) -> Steps:
    today = _today(call) if request.date is None else _day_of(call, request.date)
    days: list[Day] = []
    for game in GAMES.values():
        if game.daily is not None:
            days.append((yield from _day(call, game, today, Notation(bool(request.symbols)))))
    return {"bests": [best for game in GAMES.values() for best in _bests(call, game)], "days": days}


def _bests(call: Call, game: type[Game]) -> list[Best]:
    found = solo.bests(call.hall.db, call.player.id, game.name)
    return [
        Best(game=game.name, category=name, label=label, score=best.score, seconds=best.seconds)
        for name, label in game.categories().items()
        if (best := found.get(name))
    ]


def _day(call: Call, game: type[Game], day: date, notation: Notation) -> Generator[None, None, Day]:
    db, player = call.hall.db, call.player.id
    streak = solo.streak(db, player, game.name, day)
    told = Day(game=game.name, date=str(day), streak=streak, record=None, marks=[], share=None)
    if not (number := solo.first_try(db, player, game.name, day)):
        return told
    record = records.record(db, str(number))
    played, seconds = dealt(record), 0.0
    for each in played.rounds(replay_moves(played, record["moves"])):
        (effort,) = each.efforts
        hinted = any(hint["move"] in each.moves for hint in record.get("hints", []))
        told["marks"].append("missed" if not effort.points else "hinted" if hinted else "solved")
        seconds += effort.seconds
        yield
    signs = "".join(SIGNS[mark][notation.symbols] for mark in told["marks"])
    about = {"game": game.title, "date": day, "marks": signs, "time": notation.duration(seconds)}
    if record["result"]:
        told["share"] = tr("cardhall, {game}, {date}: {marks} in {time}", **about)
    else:
        told["share"] = tr("cardhall, {game}, {date}: not finished {marks}", **about).strip()
    told["record"] = record["id"]
    return told


def _today(call: Call) -> date:
    return date.fromtimestamp(call.hall.services.clock.wall())


def _day_of(call: Call, written: str) -> date:
    today = _today(call)
    try:
        day = date.fromisoformat(written.strip())
    except ValueError:
        message = tr("Write the date like this: {today}.", today=today)
        raise Refused("bad_request", message) from None
    if abs((day - today).days) > 1:
        message = tr("It is {today} at the hall: check your clock, or the host's.", today=today)
        raise Refused("bad_request", message)
    return day
