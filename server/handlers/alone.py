"""The requests of someone who plays alone: the day's game, and their bests and streak."""

from collections.abc import Generator
from datetime import date

from ...engine.game import Game, Refused
from ...engine.notation import Notation
from ...engine.registry import GAMES, find_game
from ...engine.replay import replay
from ...language import Phrase, tr
from ...protocol import requests as ask
from ...protocol.frames import Message
from ...protocol.messages import Best, Day, Mark
from ..rooms import arranging
from ..storage import records, solo
from .call import Call
from .look_ups import Steps, dealt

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
        arranging.start(room, address)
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
    for each in played.rounds(replay(played, record["moves"])):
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
        problem = tr("Write the date like this: {today}.", today=today)
        raise Refused("bad_request", problem) from None
    if abs((day - today).days) > 1:
        problem = tr("It is {today} at the hall: check your clock, or the host's.", today=today)
        raise Refused("bad_request", problem)
    return day
