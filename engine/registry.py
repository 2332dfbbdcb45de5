"""The games, by name and by the version of their rules."""

from ..language import join_or, tr
from .game import Game, Refused
from .quick_match.rules import QuickMatch
from .twenty_four.rules import TwentyFour

# JOINED

# The rules by which new games are dealt.
GAMES: dict[str, type[Game]] = {}
# Also the older ones, which stored games need for ever.
_VERSIONS: dict[tuple[str, int], type[Game]] = {}


def register(game: type[Game]) -> None:
    for version in (*game.older_versions, game.rules_version):
        _VERSIONS[game.name, version] = game
    if game.rules_version >= GAMES.get(game.name, game).rules_version:
        GAMES[game.name] = game


def rules_for(name: str, version: int) -> type[Game] | None:
    """The rules that a game was dealt under, or None if only a later cardhall has them."""
    return _VERSIONS.get((name, version))


def find_game(name: str) -> type[Game]:
    """The game that `name` or its title stands for, however it is spaced or capitalised."""
    typed = _comparison_key(name)
    for game in GAMES.values():
        if typed in map(
            _comparison_key, (game.name, game.title.template, str(game.title), *game.nicknames)
        ):
            return game
    problem = tr("There is no such game: choose {games}.", games=join_or(GAMES))
    raise Refused("no_such_game", problem)


def max_seats() -> int:
    """At the largest table of any game."""
    return max(game.seat_counts[-1] for game in GAMES.values())


def _comparison_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


register(QuickMatch)
register(TwentyFour)


# JOINED


def default_seats(game: type[Game]) -> int:
    """The smallest table of this game that has an opponent, if it has any."""
    return next((count for count in game.seat_counts if count > 1), 1)
