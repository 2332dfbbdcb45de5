"""The table of requests: what each does, who may send it, and whether it only reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...protocol import requests as ask
from ...protocol import requests as host_ask
from ...protocol.frames import Message
from ...protocol.requests import Request
from . import arrival, files, meets, records, rooms
from . import host as hosting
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
    ask.About: Route(arrival.about, anyone),
    ask.Hello: Route(arrival.hello, anyone, held_back=arrival.enrols_over_budget),
    ask.Vouch: Route(arrival.vouch, anyone),
    ask.Ping: Route(arrival.ping, anyone, batched=True),
    ask.Language: Route(arrival.language, anyone),
    ask.Daily: Route(records.daily, outsider, held_back=rooms.starts_over_budget),
    ask.Create: Route(arrival.create, outsider),
    ask.Sit: Route(arrival.sit, outsider),
    ask.Join: Route(arrival.join, anyone),
    ask.Act: Route(rooms.act, member, batched=True, free=always),
    ask.Hint: Route(rooms.hint, member),
    ask.Salt: Route(rooms.salt, member, free=rooms.is_first_salt),
    ask.Chat: Route(rooms.chat, member),
    ask.TakeSeat: Route(rooms.take_seat, member),
    ask.Leave: Route(rooms.leave, member),
    ask.Start: Route(rooms.start, guest, free=always, held_back=rooms.starts_over_budget),
    ask.AddBot: Route(rooms.add_bot, guest),
    ask.SetOptions: Route(rooms.set_options, guest),
    ask.Remove: Route(rooms.remove, guest),
    ask.Allow: Route(rooms.allow, guest),
    ask.Games: Route(records.games, anyone, only_reads=True),
    ask.Rooms: Route(records.rooms, anyone, only_reads=True),
    ask.History: Route(records.history, guest, only_reads=True),
    ask.Replay: Route(records.replay, guest, only_reads=True),
    ask.Review: Route(records.review, guest, only_reads=True),
    ask.Bests: Route(records.bests, anyone, only_reads=True),
    ask.Leaderboard: Route(records.leaderboard, guest, only_reads=True),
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
    host_ask.OpenMeet: Route(meets.open_meet, host),
    host_ask.Steer: Route(meets.steer, host),
    host_ask.FreeName: Route(meets.free_name, host),
    host_ask.Tries: Route(meets.tries, host, only_reads=True),
    host_ask.ListMeets: Route(meets.meets, host, only_reads=True),
    host_ask.ShowReport: Route(meets.report, host, only_reads=True),
    host_ask.Progress: Route(meets.progress, host, only_reads=True),
    host_ask.ReadRoster: Route(files.read_roster, host, only_reads=True),
    host_ask.Sheet: Route(files.sheet, host, only_reads=True),
    host_ask.ShowBoard: Route(meets.board, guest, only_reads=True),
    host_ask.FreeNames: Route(meets.roster, guest, only_reads=True),
}
