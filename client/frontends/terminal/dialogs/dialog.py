"""What the dialogs share, and the one that only waits."""

from collections.abc import Callable

from .....language import tr
from ..canvas import Canvas
from ..screen import Key, Screen

BACKWARDS = {"up": -1, "wheel-up": -1, "pageup": -10, "home": -9999}
STEPS = {**BACKWARDS, "down": 1, "wheel-down": 1, "pagedown": 10, "end": 9999}


def page_in(canvas: Canvas, title: str) -> Canvas:
    inside = canvas.box(title)
    return inside.part(2, 1, inside.width - 4, inside.height - 1)


class Dialog(Screen):
    """It closes by itself once `until` is true."""

    until: Callable[[], bool] = bool

    def heading(self) -> str:
        return "cardhall"

    def refresh(self) -> None:
        if self.until():
            self.close(None)


class Waiting(Dialog):
    """With `until` it is a wait for someone else, which the player can give up."""

    def __init__(self, text: str, until: Callable[[], bool] = bool) -> None:
        self.text = text
        self.until = until

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.box().middle(canvas.width - 6)
        inside.paragraph(canvas.height // 2 - 1, self.text, centred=True)

    def keys(self) -> list[Key]:
        if self.until is bool:
            return [Key("Ctrl-C", tr("quit"))]
        return [Key("Esc", tr("stop waiting"), lambda: self.close(None))]
