"""The table of requests: what each does, who may send it, and whether it only reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...engine.game import Refused
from ...language import tr
from ...protocol import requests as ask
from ...protocol.frames import Message
from ..rooms.policy import Right
from . import alone, arriving, in_room, look_ups
from .call import Call

# Raises `Refused` unless the caller may send the request.
Sender = Callable[[Call], object]


def anyone(call: Call) -> None:
    """The protocol's own check has refused those who must say hello first."""


def outsider(call: Call) -> None:
    if code := call.player.room:
        raise Refused("already_in_room", tr("You are in room {code}: leave it first.", code=code))


def member(call: Call) -> object:
    return call.room


def member_who_may(right: Right) -> Sender:
    return lambda call: call.room.policy.check_right(call.room.seating, call.player, right)


def always(call: Call, request: object) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Route:
    # Returns the fields of the `ok`, or raises `Refused`. One that only reads may take steps.
    handler: Callable[[Call, Any], Message | look_ups.Steps | None]
    sender: Sender
    # It waits behind the others, and a fault in it ends no room.
    only_reads: bool = False
    # It makes a move or does nothing, so it can share a commit with the moves around it.
    batched: bool = False
    # Whether it is spared the limit on requests, provided that it is accepted.
    free: Callable[[Call, Any], bool] | None = None
    # Whether it must wait, because it adds to the disk for an address that has stored too much.
    held_back: Callable[[Call, Any], bool] | None = None


ROUTES: dict[type[ask.Request], Route] = {
    ask.About: Route(arriving.about, anyone),
    ask.Hello: Route(arriving.hello, anyone, held_back=arriving.enrols_over_budget),
    ask.Vouch: Route(arriving.vouch, anyone),
    ask.Ping: Route(arriving.ping, anyone, batched=True),
    ask.Language: Route(arriving.language, anyone),
    ask.Daily: Route(alone.daily, outsider, held_back=in_room.starts_over_budget),
    ask.Create: Route(arriving.create, outsider),
    ask.Sit: Route(arriving.sit, outsider),
    ask.Join: Route(arriving.join, outsider),
    ask.Act: Route(in_room.act, member, batched=True, free=always),
    ask.Hint: Route(in_room.hint, member),
    ask.Salt: Route(in_room.salt, member, free=in_room.is_first_salt),
    ask.Chat: Route(in_room.chat, member),
    ask.TakeSeat: Route(in_room.take_seat, member),
    ask.Leave: Route(in_room.leave, member),
    ask.Start: Route(
        in_room.start, member_who_may("start"), free=always, held_back=in_room.starts_over_budget
    ),
    ask.AddBot: Route(in_room.add_bot, member_who_may("arrange")),
    ask.SetOptions: Route(in_room.set_options, member_who_may("arrange")),
    ask.Remove: Route(in_room.remove, member_who_may("remove")),
    ask.Allow: Route(in_room.allow, member_who_may("remove")),
    ask.Games: Route(look_ups.games, anyone, only_reads=True),
    ask.Rooms: Route(look_ups.rooms, anyone, only_reads=True),
    ask.History: Route(look_ups.history, anyone, only_reads=True),
    ask.Replay: Route(look_ups.replay, anyone, only_reads=True),
    ask.Review: Route(look_ups.review, anyone, only_reads=True),
    ask.Bests: Route(alone.bests, anyone, only_reads=True),
    ask.Leaderboard: Route(look_ups.leaderboard, anyone, only_reads=True),
}
