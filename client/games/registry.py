"""The games that this client can show."""

from .presenter import GamePresenter
from .quick_match import QuickMatchPresenter
from .twenty_four.presenter import TwentyFourPresenter

PRESENTERS: dict[str, type[GamePresenter]] = {}


def register(presenter: type[GamePresenter]) -> None:
    PRESENTERS[presenter.game.name] = presenter


register(QuickMatchPresenter)
register(TwentyFourPresenter)
