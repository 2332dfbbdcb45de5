"""The requests with which someone comes into the hall, and finds a room."""

from ...engine.game import Refused
from ...engine.registry import find_game
from ...language import tr
from ...language.catalogues import negotiate
from ...protocol import requests as ask
from ...protocol.frames import Message
from ...protocol.identity import new_token
from ..players import tokens
from ..players.passwords import ROOM, hashed
from ..rooms import actions
from . import meets
from .call import Call, Steps, shortened


def about(call: Call, request: ask.About) -> Message:
    return {"hall": call.hall.about}


def hello(call: Call, request: ask.Hello) -> Message:
    hall = call.hall.about
    fresh_token = new_token(hall["id"], hall.get("fingerprint"))
    player, token = call.hall.admission.hello(call.link, request, fresh_token)
    if room := call.hall.lobby.room_of(player):
        actions.came_back(room, player)
    who: Message = {"player": player.id, "name": player.name, "token": token}
    spoken = {} if request.language is None else {"language": negotiate(request.language)}
    for meet, _ in call.hall.meets.of(player.id):
        meet.entrance.note_client(player)
    if request.host_key is not None:
        who |= {
            "host": True,
            "host_key": call.hall.admission.hosts.admit(call.link, request.host_key),
        }
    who["waiting"] = player.waiting
    given = {key: value for key, value in who.items() if value}
    return {**given, **spoken, "hall": hall, "room": player.room}


def enrols_over_budget(call: Call, request: ask.Hello) -> bool:
    journal = call.hall.services.committer.journal
    return call.link.account.address.over_budget and not tokens.is_known(journal, request.token)


def language(call: Call, request: ask.Language) -> Message:
    """The dispatcher has set it already, since it counts for refusals too."""
    return {"language": negotiate(request.language)}


def vouch(call: Call, request: ask.Vouch) -> None:
    call.hall.admission.vouch(call.link, request)


def ping(call: Call, request: ask.Ping) -> None:
    """Any request shows that its link is alive."""


def create(call: Call, request: ask.Create) -> Message:
    game = find_game(request.game)
    options = game.fill_options(request.options or {})
    password = hashed(request.password) if request.password else None
    room = call.hall.lobby.open(game, options, password, call.link.account.address)
    actions.join(room, call.player)
    return {"room": room.code}


def sit(call: Call, request: ask.Sit) -> Message:
    game, given, lobby = find_game(request.game), request.options or {}, call.hall.lobby
    options, counts = game.fill_options(given), game.seat_counts
    if request.seats is not None and request.seats not in counts:
        message = tr(
            "{game} is for {fewest} to {most} players.",
            game=game.title,
            fewest=counts[0],
            most=counts[-1],
        )
        raise Refused("bad_option", message)
    asked = {name: game.value_of(name, options) for name in given if given[name] is not None}
    if not (room := lobby.open_table(call.player, game, asked, bool(request.ordinary))):
        room = lobby.open(game, options, None, call.link.account.address)
        room.wanted = request.seats or room.wanted
    actions.join(room, call.player)
    return {"room": room.code}


def join(call: Call, request: ask.Join) -> Message | Steps:
    if meet := call.hall.meets.behind(shortened(request.room), call.player):
        return meets.join(call, request, meet)
    call.check_let_in()
    call.check_outside()
    room = call.hall.lobby.find(shortened(request.room), call.player)
    if not call.player.host:
        call.hall.admission.guesses.check(call.link.address, request.password, room.password, ROOM)
    actions.join(room, call.player, bool(request.watch))
    return {"room": room.code}
