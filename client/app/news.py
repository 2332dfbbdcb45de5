"""What has changed in a room, in sentences for the log."""

from collections.abc import Iterator

from ...language import tr
from ...protocol.messages import RoomInfo, SeatInfo
from ..games.registry import PRESENTERS


def news_of(before: RoomInfo, room: RoomInfo) -> Iterator[str]:
    if room["room"] != before["room"]:
        return
    yield from _comings_and_goings(before["seats"], room["seats"])
    presenter = PRESENTERS[room["game"]]
    if room["game"] != before["game"]:
        yield tr("The next game is {game}", game=presenter.game.title)
    elif room["options"] != before["options"]:
        yield tr("New options: {settings}", settings=presenter.settings(room["options"]))
    if room.get("rotate") and not before.get("rotate"):
        yield tr("The first turn will go round")
    elif before.get("rotate") and not room.get("rotate"):
        yield tr("The first turn will stay where it is")
    if not before.get("beaten"):
        yield from (best["message"] for best in room.get("beaten") or [])
    if is_ours(room) and not is_ours(before):
        yield tr("You own the room now")
    elif is_ours(room):
        watched = before.get("watching") or []
        for name in room.get("watching") or []:
            if name not in watched:
                yield tr("{name} is watching", name=name)
    if room.get("paused") != before.get("paused") and room["status"] == before["status"]:
        yield tr("The game is paused") if room.get("paused") else tr("The game goes on")


def is_ours(room: RoomInfo) -> bool:
    return room.get("you") is not None and room["you"] == room.get("owner")


def _comings_and_goings(before: list[SeatInfo], after: list[SeatInfo]) -> Iterator[str]:
    was = {seat["name"]: seat["connected"] for seat in before if not seat.get("left")}
    now = {seat["name"]: seat["connected"] for seat in after if not seat.get("left")}
    yield from (tr("{name} left", name=name) for name in was if name not in now)
    for name, connected in now.items():
        if name not in was:
            yield tr("{name} sat down", name=name)
        elif connected != was[name]:
            yield tr("{name} is back", name=name) if connected else tr("{name} is away", name=name)
