"""Which pane draws which game."""

from ....games.presenter import GamePresenter
from ....games.quick_match import QuickMatchPresenter
from ....games.table.presenter import TablePresenter
from ....games.twenty_four.presenter import TwentyFourPresenter
from .pane import Pane, RoomControls
from .quick_match import QuickMatchPane
from .table.pane import TablePane
from .twenty_four import TwentyFourPane

PANES: dict[type[GamePresenter], type[Pane]] = {
    QuickMatchPresenter: QuickMatchPane,
    TwentyFourPresenter: TwentyFourPane,
}


def pane_for(controls: RoomControls, presenter: GamePresenter) -> Pane:
    if isinstance(presenter, TablePresenter):
        return TablePane(controls, presenter)
    return PANES[type(presenter)](controls, presenter)
