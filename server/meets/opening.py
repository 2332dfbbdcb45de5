"""Checking what the host asks for in a new meet."""

import secrets
from hashlib import sha256

from ...engine.game import Game, Refused
from ...engine.registry import find_game
from ...language import tr
from ...protocol import limits
from ...protocol.requests.host import OpenMeet
from ...protocol.text import harmless
from ..storage.shapes import SavedMeet
from .roster import roster_of

TABLE = 2
GAMES = 5


def plan(request: OpenMeet, number: int, code: str, now: float, seed: str | None) -> SavedMeet:
    """Raises `Refused`."""
    game = find_game(request.game)
    if request.minutes is not None and not 0 < request.minutes <= limits.MEET_MINUTES:
        problem = tr("The minutes must be above 0, and {most} at most.", most=limits.MEET_MINUTES)
        raise Refused("bad_option", problem)
    chosen = f"{seed}/meet/{number}".encode(errors="replace")
    meet = SavedMeet(
        number=number,
        code=code,
        format=request.format,
        title=_tidied(request.title),
        class_=_tidied(request.class_) or None,
        game=game.name,
        options=game.fill_options(request.options or {}),
        roster=roster_of(request.roster or ()),
        minutes=request.minutes,
        secret=secrets.token_hex(32) if seed is None else sha256(chosen).hexdigest(),
        seeded=seed is not None,
        opened=now,
    )
    if request.roster and not meet.roster:
        raise Refused("bad_option", tr("The roster has no names."))
    (_as_a_lesson if request.format == "lesson" else _as_a_tournament)(meet, request, game)
    return meet


def _as_a_lesson(meet: SavedMeet, request: OpenMeet, game: type[Game]) -> None:
    if 1 not in game.seat_counts:
        problem = tr("{game} cannot be played alone, so it makes no lesson.", game=game.title)
        raise Refused("bad_option", problem)
    if request.table is not None or request.games is not None:
        raise Refused("bad_option", tr("Only a tournament has a table size and a number of games."))
    meet.pace, meet.hints = request.pace or "own", bool(request.hints)


def _as_a_tournament(meet: SavedMeet, request: OpenMeet, game: type[Game]) -> None:
    if request.pace or request.hints:
        raise Refused("bad_option", tr("Only a lesson has a pace and hints."))
    meet.table = TABLE if request.table is None else request.table
    meet.rounds = GAMES if request.games is None else request.games
    # An odd number of entrants may need a table of three.
    if game.seat_counts[0] > 2 or game.seat_counts[-1] < 3:
        problem = tr("{game} makes no tournament: it must take two or three.", game=game.title)
        raise Refused("bad_option", problem)
    if not 2 <= meet.table <= (most := game.seat_counts[-1]):
        raise Refused("bad_option", tr("A table must have 2 to {most} seats.", most=most))
    if not 1 <= meet.rounds <= limits.MEET_GAMES:
        problem = tr("A tournament must have 1 to {most} games.", most=limits.MEET_GAMES)
        raise Refused("bad_option", problem)


def _tidied(text: str | None) -> str:
    return harmless(" ".join((text or "").split()))
