"""cardhall with Pebbles registered, as the two registries would do it."""

from cardhall.client.games import registry as presenters
from cardhall.engine import registry as games

from .presenter import PebblesPresenter
from .rules import Pebbles

games.register(Pebbles)
presenters.register(PebblesPresenter)

if __name__ == "__main__":
    from cardhall.cli.main import main

    main()
