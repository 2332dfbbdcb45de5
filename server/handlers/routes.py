"""The table of requests: what each does, who may send it, and whether it only reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...protocol import requests as ask
from ...protocol.frames import Message
from ...protocol.requests import host as host_ask
from ...protocol.requests.base import Request
from . import alone, arriving, files, hosting, in_meets, in_room, look_ups
from .call import Call, Steps

# Raises `Refused` unless the caller may send the request.
Sender = Callable[[Call], object]


def anyone(call: Call) -> None:
    """The protocol's own check has refused those who must say hello first."""


def outsider(call: Call) -> None:
    call.check_let_in()
    call.check_outside()


def member(call: Call) -> object:
    return call.room


# Anyone who is not waiting at a locked hall's door. An owner's handler checks the rest.
guest: Sender = Call.check_let_in
host: Sender = Call.check_host


def always(call: Call, request: object) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Route:
    # Returns the fields of the `ok`, or raises `Refused`. A long one takes steps.
    handler: Callable[[Call, Any], Message | Steps | None]
    sender: Sender
    # It waits behind the others, and a fault in it ends no room.
    only_reads: bool = False
    # It makes a move or does nothing, so it can share a commit with the moves around it.
    batched: bool = False
    # Whether it is spared the limit on requests, provided that it is accepted.
    free: Callable[[Call, Any], bool] | None = None
    # Whether it must wait, because it adds to the disk for an address that has stored too much.
    held_back: Callable[[Call, Any], bool] | None = None


ROUTES: dict[type[Request], Route] = {
    ask.About: Route(arriving.about, anyone),
    ask.Hello: Route(arriving.hello, anyone, held_back=arriving.enrols_over_budget),
    ask.Vouch: Route(arriving.vouch, anyone),
    ask.Ping: Route(arriving.ping, anyone, batched=True),
    ask.Language: Route(arriving.language, anyone),
    ask.Daily: Route(alone.daily, outsider, held_back=in_room.starts_over_budget),
    ask.Create: Route(arriving.create, outsider),
    ask.Sit: Route(arriving.sit, outsider),
    ask.Join: Route(arriving.join, anyone),
    ask.Act: Route(in_room.act, member, batched=True, free=always),
    ask.Hint: Route(in_room.hint, member),
    ask.Salt: Route(in_room.salt, member, free=in_room.is_first_salt),
    ask.Chat: Route(in_room.chat, member),
    ask.TakeSeat: Route(in_room.take_seat, member),
    ask.Leave: Route(in_room.leave, member),
    ask.Start: Route(in_room.start, guest, free=always, held_back=in_room.starts_over_budget),
    ask.AddBot: Route(in_room.add_bot, guest),
    ask.SetOptions: Route(in_room.set_options, guest),
    ask.Remove: Route(in_room.remove, guest),
    ask.Allow: Route(in_room.allow, guest),
    ask.Games: Route(look_ups.games, anyone, only_reads=True),
    ask.Rooms: Route(look_ups.rooms, anyone, only_reads=True),
    ask.History: Route(look_ups.history, guest, only_reads=True),
    ask.Replay: Route(look_ups.replay, guest, only_reads=True),
    ask.Review: Route(look_ups.review, guest, only_reads=True),
    ask.Bests: Route(alone.bests, anyone, only_reads=True),
    ask.Leaderboard: Route(look_ups.leaderboard, guest, only_reads=True),
    host_ask.ListPeople: Route(hosting.people, host, only_reads=True),
    host_ask.Kick: Route(hosting.kick, host),
    host_ask.BanPlayer: Route(hosting.ban, host),
    host_ask.Unban: Route(hosting.unban, host),
    host_ask.Rename: Route(hosting.rename, host),
    host_ask.Lock: Route(hosting.lock, host),
    host_ask.LetIn: Route(hosting.let_in, host),
    host_ask.Readmit: Route(hosting.readmit, host),
    host_ask.Tell: Route(hosting.tell, host),
    host_ask.Close: Route(hosting.close, host),
    host_ask.HostLink: Route(hosting.host_link, host),
    host_ask.OpenMeet: Route(in_meets.open_meet, host),
    host_ask.Steer: Route(in_meets.steer, host),
    host_ask.FreeName: Route(in_meets.free_name, host),
    host_ask.Tries: Route(in_meets.tries, host, only_reads=True),
    host_ask.ListMeets: Route(in_meets.meets, host, only_reads=True),
    host_ask.ShowReport: Route(in_meets.report, host, only_reads=True),
    host_ask.Progress: Route(in_meets.progress, host, only_reads=True),
    host_ask.ReadRoster: Route(files.read_roster, host, only_reads=True),
    host_ask.Sheet: Route(files.sheet, host, only_reads=True),
    host_ask.ShowBoard: Route(in_meets.board, guest, only_reads=True),
    host_ask.FreeNames: Route(in_meets.roster, guest, only_reads=True),
}
