"""The requests with which a player gets onto another device, and finding whom a claim means."""

from collections.abc import Iterator
from datetime import datetime

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import requests
from ...protocol.frames import Message
from ...protocol.text import check_name, lookalike_key, search_key
from ..players.moderation import BANNED
from ..players.moving import Candidate, Move
from ..storage import records
from .call import Call

MAX_CANDIDATES = 5
GAMES_SEARCHED = 200


def move_code(call: Call, request: requests.MoveCode) -> Message:
    player = call.player
    if player.host:
        raise Refused("bad_request", tr("{name} is a host.", name=player.name))
    return {"move_code": call.hall.admission.move_codes.make(Move(player.id, player.name))}


def answer_claim(call: Call, request: requests.AnswerClaim) -> None:
    call.hall.admission.claims.answer(request.claim, request.player)


def find_candidates(call: Call, name: str, own_id: str) -> list[Candidate]:
    """Return the others whom a name may mean, the likeliest first, or raise `Refused`."""
    name, hall, found = check_name(name), call.hall, dict[str, Candidate]()
    for candidate in _namesakes(call, name):
        player = hall.players.by_id.get(candidate.player)
        if candidate.player != own_id and not (player and (player.host or player.bot)):
            found.setdefault(candidate.player, candidate)
    bans = hall.admission.moderation.bans
    if allowed := [candidate for player, candidate in found.items() if player not in bans]:
        return allowed[:MAX_CANDIDATES]
    if found:
        raise Refused("banned", str(BANNED))
    raise Refused("no_such_player", tr("No other guest called {name} has played here.", name=name))


def _namesakes(call: Call, name: str) -> Iterator[Candidate]:
    """Yield those of this name in open meets, then in the hall, then on record."""
    hall, key = call.hall, lookalike_key(name)
    for runner in hall.meets.open.values():
        saved = runner.meet.saved
        for member in saved.members:
            names = member.name, member.short, member.came_as, member.name.partition(" ")[0]
            if member.player and key in map(lookalike_key, names):
                player = hall.players.by_id.get(member.player)
                if player and player.link:
                    note = Phrase("in {code}, and connected now", code=saved.code)
                else:
                    note = Phrase("in {code}, and away", code=saved.code)
                yield Candidate(member.player, member.short, note)
    for player in hall.players.named(name):
        yield Candidate(
            player.id, player.name, Phrase("connected now") if player.link else Phrase("away")
        )
    for game in records.history(hall.db, None, name, None, GAMES_SEARCHED):
        for entrant in game["players"]:
            is_person = entrant["player"] and not entrant["bot"]
            if is_person and search_key(entrant["name"]) == search_key(name):
                time = f"{datetime.fromtimestamp(game['ended']):%Y-%m-%d %H:%M}"
                note = Phrase("last played {time}", time=time)
                yield Candidate(entrant["player"] or "", entrant["name"], note)
