"""Which pane draws which game."""

from ....games.presenter import GamePresenter
from ....games.quick_match.presenter import QuickMatchPresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from .lines import LinesPane
from .pane import Controls, Pane
from .quick_match.pane import QuickMatchPane
from .twenty_four.pane import TwentyFourPane

PANES: dict[type[GamePresenter], type[Pane]] = {
    QuickMatchPresenter: QuickMatchPane,
    TwentyFourPresenter: TwentyFourPane,
}


def pane_for(controls: Controls, table: GamePresenter) -> Pane:
    return PANES.get(type(table), LinesPane)(controls, table)
