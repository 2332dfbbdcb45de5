"""The host's requests about people and rooms."""

from heapq import nsmallest

from ...engine.game import Refused
from ...language import Phrase, join_and, tr
from ...protocol import limits
from ...protocol import requests as ask
from ...protocol.frames import Message
from ...protocol.meets import Person
from ...protocol.text import check_new_name, lookalike_key, search_key, strip_controls
from ..players.hosts import door_of, is_loopback
from ..players.moderation import BANNED
from ..players.notices import notify, tell_new_name
from ..players.registry import Player
from ..rooms import actions
from ..storage import records, renaming
from .call import Call, Steps, shortened

TOLD_A_STEP = 100
NAMED = 10  # of the others whom a ban would hit


def people(call: Call, request: ask.ListPeople) -> Message:
    hall, now = call.hall, call.hall.services.clock.now()
    everyone, moderation = hall.services.players.by_id.values(), hall.admission.moderation
    knocking = {id for runner in hall.meets.open.values() for id in runner.meet.entrance.wishes()}

    def waits(player: Player) -> bool:
        return player.waiting or player.id in knocking

    def described(player: Player) -> Person:
        link, room = player.link, hall.lobby.room_of(player)
        return Person(
            player=player.id,
            name=player.name,
            bot=player.bot,
            host=player.host,
            connected=link is not None,
            door=link and door_of(link),
            address=link and link.address,
            room=player.room,
            seat=player.seat,
            meet=room.policy.tag["meet"] if room and room.policy.tag else None,
            idle=link and round(now - player.active, 1),
            waiting=waits(player),
        )

    first = nsmallest(limits.PEOPLE_LISTED, everyone, key=lambda p: (not waits(p), p.lookalike_key))
    return {
        "people": [*map(described, first)],
        "total": len(everyone),
        "bans": [*moderation.bans.values()][-limits.PEOPLE_LISTED :],
        "locked": moderation.inside is not None,
    }


def kick(call: Call, request: ask.Kick) -> None:
    _send_away(call, _guest(call, request.player), "kicked", Phrase("The host has sent you away."))


def ban(call: Call, request: ask.BanPlayer) -> None:
    name, players = _name_of(call, request.player), call.hall.services.players.by_id
    hit = [players[request.player]] if request.player in players else []
    address = _address_of(hit[0] if hit else None) if request.address else None
    there = (p for p in players.values() if p.link and p.link.address == address and not p.host)
    others = [player for player in there if player.id != request.player]
    if others and not request.confirm:
        names = join_and(player.name for player in others[:NAMED])
        message = tr(
            "Others have the address {address} too, such as {names}.", address=address, names=names
        )
        raise Refused("others_hit", message)
    call.hall.admission.moderation.ban(request.player, name, address)
    for player in hit + others:
        _send_away(call, player, "banned", BANNED)
    for meet, _ in call.hall.meets.of(request.player):
        meet.saved.locked = True
        meet.try_to_save()


def unban(call: Call, request: ask.Unban) -> None:
    if request.player not in call.hall.admission.moderation.bans:
        raise Refused("no_such_player", tr("That player is not banned."))
    call.hall.admission.moderation.unban(request.player)


def rename(call: Call, request: ask.Rename) -> Steps:
    hall, services, id = call.hall, call.hall.services, request.player
    old_name = _name_of(call, id, may_be_host=True)
    name, player = check_new_name(request.name), services.players.by_id.get(id)
    change = renaming.Rename(id, {search_key(old_name)}, name)
    memberships = [
        (meet, number)
        for meet in hall.meets.all()
        for number, member in enumerate(meet.saved.members)
        if change.applies_to(member.player, member.short)
    ]
    change.old_keys.update(search_key(meet.saved.members[n].name) for meet, n in memberships)
    others = (m for meet, _ in hall.meets.of(id) for m in meet.saved.members if m.player != id)
    in_a_meet = any(
        lookalike_key(name) in (lookalike_key(m.name), lookalike_key(m.short)) for m in others
    )
    if in_a_meet or not services.players.is_free(name, player):
        raise Refused(
            "name_taken", tr("Someone here is called {name}: pick another name.", name=name)
        )
    hall.admission.moderation.rename(id, name)
    if player:
        services.players.rename(player, name)
        tell_new_name(services.outbox, player)
    for meet, number in memberships:
        meet.entrance.rename(number, name)
        meet.floor.rename(number)
        meet.try_to_save()
    for room in list(hall.lobby.rooms.values()):
        if not room.policy.tag:
            actions.rename(room, id, name)
    for step in renaming.changes(hall.db, change):
        services.committer.store(step)
        yield
    return {}


def lock(call: Call, request: ask.Lock) -> None:
    hall, players = call.hall, call.hall.services.players.by_id
    if request.meet is not None:
        meet = hall.meets.find(shortened(request.meet)).meet
        meet.saved.locked = request.on
        meet.try_to_save()
        freed = [wish.player for wish in meet.entrance.wishes().values() if not wish.player.waiting]
    else:
        in_meets = [id for meet in hall.meets.all() for id in meet.entrance.numbers]
        inside = {*in_meets, *(id for id, player in players.items() if not player.waiting)}
        moderation = hall.admission.moderation
        moderation.inside = inside | (moderation.inside or set()) if request.on else None
        freed = [player for player in players.values() if player.waiting]
    for player in [] if request.on else freed:
        _let_in(call, player, past_locks=False)


def let_in(call: Call, request: ask.LetIn) -> None:
    _let_in(call, _guest(call, request.player), past_locks=True)


def readmit(call: Call, request: ask.Readmit) -> Message:
    names = [_name_of(call, request.player)]
    for meet, number in call.hall.meets.of(request.player):
        member = meet.saved.members[number]
        names += [member.name, member.short, member.came_as]
    call.hall.admission.moderation.expect(request.player, names)
    return {"name": names[0]}


def tell(call: Call, request: ask.Tell) -> Steps:
    services = call.hall.services
    if not (text := strip_controls(" ".join(request.text.split()))):
        raise Refused("bad_request", tr("A notice needs some text."))
    for count, link in enumerate(list(services.players.by_link), 1):
        if link.open:
            notify(services.outbox, link, "host", Phrase("{text}", text=text))
        if count % TOLD_A_STEP == 0:
            yield
    return {}


def close(call: Call, request: ask.Close) -> None:
    room = call.hall.lobby.find(shortened(request.room), call.player)
    if room.policy.tag:
        raise Refused("bad_request", tr("That is a table of a meet: end the meet instead."))
    room.close("closed", Phrase("The host has closed the room."))


def host_link(call: Call, request: ask.HostLink) -> Message:
    return {"url": call.hall.admission.hosts.new_link()}


def _let_in(call: Call, player: Player, past_locks: bool) -> None:
    call.hall.admission.moderation.let_in(player.id)
    player.waiting = False
    notify(call.hall.services.outbox, player.link, "let_in", Phrase("The host has let you in."))
    for runner in call.hall.meets.open.values():
        if past_locks or not runner.meet.entrance.must_wait(player):
            call.hall.meets.grant_wish(runner.meet, player)


def _send_away(call: Call, player: Player, code: str, message: Phrase) -> None:
    if room := call.hall.lobby.room_of(player):
        room.send_off(player, "removed", message)
        room.announce()
    if player.link:
        call.hall.admission.dismiss(player.link, code, message)


def _guest(call: Call, id: str) -> Player:
    _name_of(call, id)
    if player := call.hall.services.players.by_id.get(id):
        return player
    raise Refused("no_such_player", tr("That player is not in the hall."))


def _name_of(call: Call, id: str, may_be_host: bool = False) -> str:
    """Of anyone who is here, in a meet, banned or on record."""
    hall = call.hall
    if player := hall.services.players.by_id.get(id):
        if player.host and not may_be_host:
            raise Refused("bad_request", tr("{name} is a host.", name=player.name))
        return player.name
    for meet, number in hall.meets.of(id):
        return meet.saved.members[number].short
    if id in hall.admission.moderation.bans:
        return hall.admission.moderation.bans[id]["name"]
    for game in records.history(hall.db, None, shortened(id), None, 1):
        for who in game["players"]:
            if who["player"] == id:
                return who["name"]
    raise Refused("no_such_player", tr("No player has that id: the list of people has the ids."))


def _address_of(player: Player | None) -> str:
    if not (player and player.link):
        raise Refused("bad_request", tr("They are not connected, so their address is not known."))
    if is_loopback(player.link.address):
        raise Refused(
            "bad_request", tr("They are on the hall's own machine, which cannot be banned.")
        )
    return player.link.address
