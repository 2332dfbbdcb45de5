"""The list of games that this client can show."""

from typing import NamedTuple

from ..frontends.terminal.pane import Pane
from .quick_match.pane import QuickMatchPane
from .quick_match.words import QuickMatchWords
from .twenty_four.pane import TwentyFourPane
from .twenty_four.words import TwentyFourWords
from .words import Words


class Face(NamedTuple):
    words: type[Words]
    pane: type[Pane]


FACES = {
    "quick-match": Face(QuickMatchWords, QuickMatchPane),
    "twenty-four": Face(TwentyFourWords, TwentyFourPane),
}
