"""The requests that only read: games, rooms, typed lines, history, ratings and bests."""

from collections.abc import Generator
from datetime import date
from itertools import islice
from typing import Any

from ...engine.cards import Notation
from ...engine.description import describe_game
from ...engine.game import Game, Refused
from ...engine.kit.journal import in_full
from ...engine.kit.kit_game import KitGame
from ...engine.registry import GAMES, find_game, require_rules
from ...engine.replay import replay_moves, review_in_steps
from ...language import tr
from ...protocol import limits, requests
from ...protocol.deal import derive_seed
from ...protocol.frames import Message
from ...protocol.messages import Best, Day, Mark, Record, ReplayStep, Summary
from ..storage import ratings, records, solo
from ..storage.shapes import encode
from ..text import lookup_text
from .call import Call, Steps

DEFAULT_LIMIT = 20  # games or ratings in a reply, unless the request sets a limit
GAMES_PER_STEP = 25
# A step of a game with many seats and zones is large.
REPLAY_PAGE_BYTES = 200_000

# For each mark, its sign in plain text and as a symbol.
MARK_SIGNS: dict[Mark, str] = {"solved": "+🟩", "hinted": "?🟨", "missed": "-⬛"}


def games(call: Call, request: requests.Games) -> Message:
    return {"games": [describe_game(game) for game in GAMES.values()]}


def rooms(call: Call, request: requests.Rooms) -> Message:
    listing = call.hall.lobby.listing
    if request.follow:
        listing.followers.add(call.link)
    elif request.follow is not None:
        listing.followers.discard(call.link)
    return {"rooms": listing.rooms_for(call.player)}


def read(call: Call, request: requests.Read) -> Message:
    if not (dealer := call.room.dealer):
        raise Refused("not_your_turn", tr("It is not your turn."))
    game, seat = dealer.table.game, dealer.table.check_turn(call.player.seat, request.prompt)
    return {"reading": game.read(game.view(seat), request.lines)}


def leaderboard(call: Call, request: requests.Leaderboard) -> Message:
    name = request.game and find_game(request.game).name
    return {"ratings": ratings.leaderboard(call.hall.db, name, request.limit or DEFAULT_LIMIT)}


def history(call: Call, request: requests.History) -> Steps:
    player = request.player and lookup_text(request.player)
    before = request.before and lookup_text(request.before)
    found: list[Summary] = []
    limit = request.limit or DEFAULT_LIMIT
    while True:
        step = min(GAMES_PER_STEP, limit - len(found))
        page = records.history(call.hall.db, request.since, player, before, step, call.guest_id)
        found += [game for game in page if not _untried_day(call, game)]
        if len(page) < step or len(found) == limit:
            return {"games": found}
        before = page[-1]["id"]
        yield


def replay(call: Call, request: requests.Replay) -> Steps:
    record = _visible_record(call, request.record)
    if not request.views:
        return {"record": record}
    yield
    game, seats = _deal_again(record), range(len(record["players"]))
    first = request.offset or 0
    end = first + limits.MAX_REPLAY_STEPS
    steps: list[ReplayStep] = []

    def add(seat: int | None, by: Any, at: float, events: list[Any]) -> int:
        """Return the step's size."""
        views, events = [game.view(viewer) for viewer in seats], [*map(in_full, events)]
        steps.append({"seat": seat, "by": by, "at": at, "events": events, "views": views})
        if isinstance(game, KitGame) and "table" in call.link.can:
            names = [entrant["name"] for entrant in record["players"]]
            steps[-1]["table"] = game.table(None, names, with_news=True, all_open=True)
        return len(encode(steps[-1]))

    size = add(None, None, 0, []) if first == 0 else 0
    for number, step in enumerate(islice(replay_moves(game, record["moves"]), end - 1), 1):
        yield
        if size > REPLAY_PAGE_BYTES:
            end = number
            break
        if number >= first:
            size += add(step.seat, step.by, step.at, step.events)
    return {"record": record, "steps": steps, "next": end if end <= len(record["moves"]) else None}


def review(call: Call, request: requests.Review) -> Steps:
    if request.record is not None:
        record = _visible_record(call, request.record)
    elif last := call.room.last_record:
        record = records.record(call.hall.db, str(last))
    else:
        raise Refused("no_such_record", tr("No game has ended in this room yet."))
    yield
    game, names = _deal_again(record), [entrant["name"] for entrant in record["players"]]
    hints, notation = record.get("hints", []), Notation(bool(request.symbols))
    rounds: list[object] = []
    yield
    for reviewed in review_in_steps(game, record["moves"], names, hints, notation):
        if reviewed:
            rounds.append(reviewed)
        yield
    return {"rounds": rounds}


def bests(call: Call, request: requests.Bests) -> Steps:
    today = _today(call) if request.date is None else parse_day(call, request.date)
    notation = Notation(bool(request.symbols))
    days: list[Day] = []
    for game in GAMES.values():
        if game.daily is not None:
            days.append((yield from _day_summary(call, game, today, notation)))
    return {
        "bests": [best for game in GAMES.values() for best in _personal_bests(call, game)],
        "days": days,
    }


def parse_day(call: Call, text: str) -> date:
    """Parse a date that a client gave. It must be within a day of the hall's own."""
    today = _today(call)
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        message = tr("Write the date like this: {today}.", today=today)
        raise Refused("bad_request", message) from None
    if abs(day - today) > solo.DAY_MARGIN:
        message = tr("It is {today} at the hall: check your clock, or the host's.", today=today)
        raise Refused("bad_request", message)
    return day


def _visible_record(call: Call, name: str) -> Record:
    """Return a record, or raise `Refused` if the sender may not see it or its deal is in play."""
    record = records.record(call.hall.db, lookup_text(name), call.guest_id)
    if day := _untried_day(call, record):
        raise solo.not_tried_yet(day)
    # Whoever has had their first try learns nothing that counts, whoever else is playing the day.
    if not solo.open_day(record, _today(call)):
        call.hall.lobby.secrets_in_play.check_may_show(record["secret"])
    return record


def _untried_day(call: Call, game: Summary) -> date | None:
    """Return a daily game's date if the sender, even a host, can still have a first try at it."""
    day = solo.open_day(game, _today(call))
    return None if day and solo.first_try(call.hall.db, call.player.id, game["game"], day) else day


def _deal_again(record: Record) -> Game:
    """Deal a recorded game again, with no moves made."""
    rules = require_rules(record["game"], record["rules"])
    seed = derive_seed(record["secret"], record["salts"])
    return rules(seed, len(record["players"]), record["options"])


def _personal_bests(call: Call, game: type[Game]) -> list[Best]:
    found = solo.bests(call.hall.db, call.player.id, game.name)
    return [
        Best(game=game.name, category=name, label=label, score=best.score, seconds=best.seconds)
        for name, label in game.best_categories().items()
        if (best := found.get(name))
    ]


def _day_summary(
    call: Call, game: type[Game], day: date, notation: Notation
) -> Generator[None, None, Day]:
    """Return the sender's result and streak for one day's game, with a line to share."""
    db, player = call.hall.db, call.player.id
    streak = solo.streak(db, player, game.name, day)
    summary = Day(game=game.name, date=str(day), streak=streak, record=None, marks=[], share=None)
    if not (number := solo.first_try(db, player, game.name, day)):
        return summary
    record = records.record(db, str(number))
    played, seconds = _deal_again(record), 0.0
    for played_round in played.rounds(replay_moves(played, record["moves"])):
        (effort,) = played_round.efforts
        hinted = any(hint["move"] in played_round.moves for hint in record.get("hints", []))
        summary["marks"].append("missed" if not effort.points else "hinted" if hinted else "solved")
        seconds += effort.seconds
        yield
    signs = "".join(MARK_SIGNS[mark][notation.symbols] for mark in summary["marks"])
    fields = {"game": game.title, "date": day, "marks": signs, "time": notation.duration(seconds)}
    if record["result"]:
        summary["share"] = tr("cardhall, {game}, {date}: {marks} in {time}", **fields)
    else:
        summary["share"] = tr("cardhall, {game}, {date}: not finished {marks}", **fields).strip()
    summary["record"] = record["id"]
    return summary


def _today(call: Call) -> date:
    return date.fromtimestamp(call.hall.clock.wall())
