"""The registry of games, by name and by the version of their rules."""

from ..language import join_or, tr
from .classics import CLASSICS
from .game import Game, Refused
from .kit.kit_game import game_for
from .quick_match.rules import QuickMatch
from .twenty_four.rules import TwentyFour

# The latest rules of each game, by name. New games use these.
GAMES: dict[str, type[Game]] = {}
# Every version of the rules, by name and version. A stored game always replays under its own.
_VERSIONS: dict[tuple[str, int], type[Game]] = {}


def register(game: type[Game]) -> None:
    for version in (*game.older_versions, game.rules_version):
        _VERSIONS[game.name, version] = game
    if game.rules_version >= GAMES.get(game.name, game).rules_version:
        GAMES[game.name] = game


def rules_for(name: str, version: int) -> type[Game] | None:
    """Return this version of a game's rules, or None if only a later cardhall has it."""
    return _VERSIONS.get((name, version))


def find_game(name: str) -> type[Game]:
    """Find a game by name, title or nickname, ignoring case and spacing, or raise `Refused`."""
    typed = _comparison_key(name)
    for game in GAMES.values():
        names = (game.name, game.title.template, str(game.title), *game.nicknames)
        if typed in map(_comparison_key, names):
            return game
    message = tr("There is no such game: choose {games}.", games=join_or(GAMES))
    raise Refused("no_such_game", message)


def max_seats() -> int:
    """Return the most seats that any game allows."""
    return max(game.seat_counts[-1] for game in GAMES.values())


def default_seats(game: type[Game]) -> int:
    """Return the fewest seats that include an opponent, or 1 if the game is only played alone."""
    return next((count for count in game.seat_counts if count > 1), 1)


def _comparison_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


register(QuickMatch)
register(TwentyFour)
for _classic in CLASSICS:
    register(game_for(_classic))
