"""The requests of a room's members."""

from ...engine.game import Refused
from ...language import tr
from ...protocol import requests as ask
from ...protocol.text import harmless
from .call import Call


def act(call: Call, request: ask.Act) -> None:
    player, room = call.player, call.room
    if room.dealer:
        by = "bot" if player.bot else "person"
        room.dealer.act(player.seat, request.prompt, request.action, by)
    elif room.games_played:
        raise Refused("not_your_turn", tr("Too late: the game is over."))
    else:
        raise Refused("not_your_turn", tr("No game has started."))


def salt(call: Call, request: ask.Salt) -> None:
    call.room.add_salt(call.player, request.commit, request.salt)


def is_first_salt(call: Call, request: ask.Salt) -> bool:
    seat = call.player.seat
    return seat is not None and bool(request.salt) and not call.room.seats[seat].salt


def chat(call: Call, request: ask.Chat) -> None:
    services = call.hall.services
    if not services.settings.chat:
        raise Refused("chat_off", tr("Chat is turned off in this hall."))
    if not call.link.chat.spend(services.clock.now()):
        raise Refused("rate_limited", tr("You are chatting too fast: wait a moment."))
    if text := harmless(request.text).strip():
        call.room.tell({"type": "chat", "name": call.player.name, "text": text})


def leave(call: Call, request: ask.Leave) -> None:
    call.room.leave(call.player)


def start(call: Call, request: ask.Start) -> None:
    call.room.start()


def add_bot(call: Call, request: ask.AddBot) -> None:
    call.room.add_bot(request.level)


def set_options(call: Call, request: ask.SetOptions) -> None:
    call.room.set_options(request.options)


def remove(call: Call, request: ask.Remove) -> None:
    call.room.remove(request.seat)
