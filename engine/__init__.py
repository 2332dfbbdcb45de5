"""The rules of the games, and the list of them. Nothing here knows a network or the time."""

from .game import Action, Game, Refused, View
from .quick_match.rules import QuickMatch
from .twenty_four.rules import TwentyFour

__all__ = ["Action", "View"]

GAMES: dict[str, type[Game]] = {game.name: game for game in (QuickMatch, TwentyFour)}


def find_game(name: str) -> type[Game]:
    """The game that `name` or its title stands for, however it is spaced or capitalised."""

    def squeezed(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    for game in GAMES.values():
        if squeezed(name) in map(squeezed, (game.name, game.title, *game.nicknames)):
            return game
    raise Refused("no_such_game", f"There is no such game: choose {' or '.join(GAMES)}.")
