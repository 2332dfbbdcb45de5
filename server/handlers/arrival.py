"""The requests with which someone enters the hall, and opens or joins a room."""

from functools import partial

from ...engine.game import Refused
from ...engine.registry import GAMES, find_game
from ...language import Phrase, tr
from ...language.catalogues import negotiate
from ...protocol import requests
from ...protocol.frames import Message
from ...protocol.identity import new_token
from ..players import tokens
from ..players.notices import notify
from ..players.passwords import ROOM_PASSWORD, hash_password
from ..players.registry import Player
from ..rooms import actions
from ..text import lookup_text
from . import meets, moving
from .call import Call, Steps
from .records import parse_day


def about(call: Call, request: requests.About) -> Message:
    """With `lesson`, a device that children share knows to ask who is playing before `hello`."""
    open_meets = (runner.meet.saved for runner in call.hall.meets.open.values())
    if any(
        meet.status != "over" and (meet.format == "lesson" or meet.roster) for meet in open_meets
    ):
        return {"hall": {**call.hall.about, "lesson": True}}
    return {"hall": call.hall.about}


def hello(call: Call, request: requests.Hello) -> Message:
    hall_info = call.hall.about
    fresh_token = new_token(hall_info["id"], hall_info.get("fingerprint"))
    player, token = _identify(call, request, fresh_token)
    why_put_out = call.hall.lobby.lost_places.take(player.id)
    if room := call.hall.lobby.room_of(player):
        actions.on_reconnect(room, player)
    elif why_put_out and "notice" in player.can:
        notify(call.hall.outbox, call.link, "put_out", why_put_out)
    for meet, _ in call.hall.meets.memberships(player.id):
        meet.enrolment.note_uncounted_hints(player)
    reply: Message = {"player": player.id, "name": player.name, "token": token}
    if request.host_key is not None:
        reply["host"] = True
        if host_pass := call.hall.admission.hosts.admit(call.link, request.host_key):
            reply["host_key"] = host_pass
    if player.waiting:
        reply["waiting"] = True
    if request.language is not None:
        reply["language"] = negotiate(request.language)
    return {**reply, "hall": hall_info, "room": player.room}


def _identify(call: Call, request: requests.Hello, fresh_token: str) -> tuple[Player, str]:
    """Return the player and their token. An overdue seat does not keep a name from a newcomer."""
    find = partial(moving.find_candidates, call)
    try:
        return call.hall.admission.hello(call.link, request, fresh_token, find)
    except Refused as refusal:
        if refusal.code == "name_taken" and call.hall.lobby.free_name(request.name):
            return call.hall.admission.hello(call.link, request, fresh_token, find)
        raise


def is_new_player_over_budget(call: Call, request: requests.Hello) -> bool:
    """Return whether this `hello` would store a new token for an address over its disk budget."""
    if request.host_key is not None:
        return False
    return call.link.account.address.over_budget and (
        request.move_code is not None
        or not tokens.is_known(call.hall.committer.journal, request.token)
    )


def language(call: Call, request: requests.Language) -> Message:
    """Only reply: the dispatcher has already switched the language, so that refusals use it too."""
    return {"language": negotiate(request.language)}


def vouch(call: Call, request: requests.Vouch) -> None:
    call.hall.admission.vouch(call.link, request)


def ping(call: Call, request: requests.Ping) -> None:
    """Do nothing: any request shows that its link is alive."""


def create(call: Call, request: requests.Create) -> Message:
    game = find_game(request.game)
    options = game.fill_options(request.options or {})
    password = hash_password(request.password) if request.password else None
    room = call.hall.lobby.open(game, options, password, call.link.account.address)
    actions.join(room, call.player)
    return {"room": room.code}


def sit(call: Call, request: requests.Sit) -> Message:
    """Seat the player in a fitting room, or else open one for them."""
    game, given, lobby = find_game(request.game), request.options or {}, call.hall.lobby
    options, seats = game.fill_options(given), request.seats
    if seats is None:
        seats = game.seat_counts[-1]
    actions.check_seat_count(game, seats)
    most = max(seats, game.seat_counts[-1])
    asked = {name: game.option_value(name, options) for name in given if given[name] is not None}
    if not (room := lobby.find_room_to_sit(call.player, game, asked, most, bool(request.ordinary))):
        room = lobby.open(game, options, None, call.link.account.address)
        room.wanted_seats, room.max_seats = seats, most
    actions.join(room, call.player)
    return {"room": room.code}


def daily(call: Call, request: requests.Daily) -> Message:
    """Open a room with the game of the day, and start it."""
    day, address = parse_day(call, request.date), call.link.account.address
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
        # The player has not heard of the room yet, so they must not get its `left`.
        room.remove_member(call.player)
        room.close("closed", Phrase("The room has closed: all its players have left."))
        raise
    return {"room": room.code}


def join(call: Call, request: requests.Join) -> Message | Steps:
    """Join the meet or the room that has this code."""
    code = lookup_text(request.room)
    if meet := call.hall.meets.find_for_join(code, call.player):
        return meets.join(call, request, meet)
    call.check_let_in()
    call.check_not_in_room()
    room = call.hall.lobby.find(code, call.player)
    if not call.player.host:
        call.hall.admission.guess_limiter.check_password(
            call.link.address, request.password, room.password, ROOM_PASSWORD
        )
    actions.join(room, call.player, bool(request.watch))
    return {"room": room.code}
