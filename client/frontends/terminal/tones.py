"""The style in which each tone of a presenter's line is drawn."""

from ...games.scene import Tone
from .canvas import BOLD, DIM, GOOD, WARNING

STYLES: dict[Tone, str] = {
    "plain": "",
    "strong": BOLD,
    "faint": DIM,
    "good": GOOD,
    "warning": WARNING,
    "alarm": f"{WARNING} reverse",
}
