"""Which pane draws which game."""

from ....games.presenter import GamePresenter
from ....games.quick_match import QuickMatchPresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from .pane import LinesPane, Pane, RoomControls
from .quick_match import QuickMatchPane
from .twenty_four import TwentyFourPane

PANES: dict[type[GamePresenter], type[Pane]] = {
    QuickMatchPresenter: QuickMatchPane,
    TwentyFourPresenter: TwentyFourPane,
}


def pane_for(controls: RoomControls, presenter: GamePresenter) -> Pane:
    return PANES.get(type(presenter), LinesPane)(controls, presenter)
