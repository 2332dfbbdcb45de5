"""The requests about meets: running them, their boards, and their reports."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from ...engine.game import Refused
from ...language import tr
from ...protocol import limits
from ...protocol import requests as ask
from ...protocol import requests as ask_all
from ...protocol.frames import Message
from ..meets.boards import Boards
from ..meets.meet import Meet
from ..storage import meets as stored
from ..storage.committer import unavailable
from ..storage.shapes import encode
from .call import Call, Steps, shortened

# One pupil's hundred longest tries are less than this again, so a page is far below a frame.
PAGE_BYTES = 100_000


def open_meet(call: Call, request: ask.OpenMeet) -> Message:
    return {"meet": call.hall.meets.add(request).saved.code}


def steer(call: Call, request: ask.Steer) -> Steps:
    runner = call.hall.meets.find(shortened(request.meet))
    if call.hall.services.committer.failing:
        raise unavailable()
    runner.meet.steer(request.do)
    runner.meet.try_to_save()
    yield from runner.settle()
    return {}


def join(call: Call, request: ask_all.Join, meet: Meet) -> Steps:
    player, entrance = call.player, meet.entrance
    if request.watch:
        raise Refused("bad_request", tr("A meet cannot be watched: join it, or open its board."))
    number = entrance.numbers.get(player.id)
    if number is None or meet.floor.player_at(number) is not player:
        call.check_outside()
    if entrance.must_wait(player) and not (player.waiting or player.id in entrance.wishes()):
        call.hall.admission.hosts.knock(player.name)
    number = call.hall.meets.join(meet, player, request.as_ and shortened(request.as_))
    code = player.room
    # They have joined even if the disk is full. The meet then starts their table when it can.
    with suppress(Refused):
        yield from meet.attend(number)
    return {"room": player.room or code}


def roster(call: Call, request: ask.FreeNames) -> Message:
    entrance = call.hall.meets.find(shortened(request.meet)).meet.entrance
    return {"names": [] if entrance.must_wait(call.player) else entrance.free_names()}


def free_name(call: Call, request: ask.FreeName) -> None:
    meet = call.hall.meets.find(shortened(request.meet)).meet
    if meet.saved.status == "over":
        raise Refused("meet_over", tr("The meet is over."))
    meet.entrance.free_name(_number_in(meet, request.player))
    meet.try_to_save()


def board(call: Call, request: ask.ShowBoard) -> Steps:
    runner, player = call.hall.meets.find(shortened(request.meet)), call.player
    public = bool(request.public) or not player.host
    yield from runner.meet.book.refresh()
    if request.follow and not runner.stored:
        runner.audience.followers.add((call.link, public))
    elif request.follow is not None:
        runner.audience.followers.discard((call.link, public))
    return {**Boards(runner.meet).board_for(player.id, player.host, public)}


def tries(call: Call, request: ask.Tries) -> Steps:
    meet = call.hall.meets.find(shortened(request.meet)).meet
    number = _number_in(meet, request.player)
    yield from meet.book.refresh()
    return {"row": meet.book.rows[number]}


def meets(call: Call, request: ask.ListMeets) -> Message:
    offset = request.offset or 0
    found = islice(stored.list_meets(call.hall.db, request.class_, offset), limits.MEETS_LISTED + 1)
    page = [info for _, info in found]
    more = len(page) > limits.MEETS_LISTED
    return {"meets": page[: limits.MEETS_LISTED], "next": offset + len(page) - 1 if more else None}


def report(call: Call, request: ask.ShowReport) -> Steps:
    db, offset = call.hall.db, request.offset or 0
    number = stored.find(db, request.meet and shortened(request.meet))
    running = (runner.meet for runner in call.hall.meets.open.values())
    if meet := next((meet for meet in running if meet.saved.number == number), None):
        yield from meet.book.refresh()
        head = meet.book.report()
        rows, more = _page(head["rows"][offset:])
    else:
        head = stored.report_head(db, number)
        rows, more = _page(stored.report_rows(db, number, offset))
    return {"report": {**head, "rows": rows}, "next": offset + len(rows) if more else None}


def progress(call: Call, request: ask.Progress) -> Message:
    offset = request.offset or 0
    lessons, more = _page(stored.lessons(call.hall.db, request.class_, offset))
    return {"lessons": lessons, "next": offset + len(lessons) if more else None}


def _page(parts: Iterable[object]) -> tuple[list[object], bool]:
    """The first of them, and whether there are more."""
    page, size = list[object](), 0
    for part in parts:
        if size > PAGE_BYTES:
            return page, True
        page.append(part)
        size += len(encode(part))
    return page, False


def _number_in(meet: Meet, player: str) -> int:
    if player not in meet.entrance.numbers:
        raise Refused("no_such_player", tr("That player is not in this meet."))
    return meet.entrance.numbers[player]
