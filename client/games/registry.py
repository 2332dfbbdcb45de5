"""The games that this client can show."""

from ...engine.game import Game, Result
from ...engine.registry import GAMES
from .presenter import GamePresenter
from .quick_match import QuickMatchPresenter
from .twenty_four.presenter import TwentyFourPresenter

PRESENTERS: dict[str, type[GamePresenter]] = {}


def register(presenter: type[GamePresenter]) -> None:
    PRESENTERS[presenter.game.name] = presenter


def winning_seats(game: str, result: Result) -> list[int]:
    """Return the seats that have won, also in a game that only a newer cardhall knows."""
    return GAMES.get(game, Game).winners(result)


register(QuickMatchPresenter)
register(TwentyFourPresenter)
