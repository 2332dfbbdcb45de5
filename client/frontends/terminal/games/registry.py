"""Which pane draws which game."""

from ....games.presenter import GamePresenter
from ....games.quick_match import QuickMatchPresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from .pane import Controls, LinesPane, Pane
from .quick_match import QuickMatchPane
from .twenty_four import TwentyFourPane

PANES: dict[type[GamePresenter], type[Pane]] = {
    QuickMatchPresenter: QuickMatchPane,
    TwentyFourPresenter: TwentyFourPane,
}


def pane_for(controls: Controls, table: GamePresenter) -> Pane:
    return PANES.get(type(table), LinesPane)(controls, table)
