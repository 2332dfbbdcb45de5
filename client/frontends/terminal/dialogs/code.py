"""An address as a QR code, on a screen of its own."""

from collections.abc import Callable

from .....language import tr
from ....qr import qr_size
from ..canvas import BOLD, DIM, Canvas
from ..screen import Key
from .dialog import Dialog


def fits(url: str, canvas: Canvas, beside: int = 0, below: int = 0) -> bool:
    """Whether the code can be drawn there, and leave so many columns and rows."""
    if not (url and canvas.sheet.pictures):
        return False
    columns, rows = qr_size(url)
    return columns + beside <= canvas.width and rows + below <= canvas.height


class CodeScreen(Dialog):
    """The address is asked again for each frame, since the host's may change."""

    def __init__(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        self.link = link
        self.until = until

    def paint(self, canvas: Canvas, banner: str) -> None:
        """A small window has no rows to spare for a heading and a bar of keys."""
        url = self.link()
        if fits(url, canvas, below=6) or not fits(url, canvas, below=1):
            super().paint(canvas, banner)
        else:
            self.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        url = self.link()
        if fits(url, canvas, below=1):
            code, address = canvas.stack(qr_size(url)[1], 1)
            code.qr(url)
        else:
            address, why = canvas.stack(1, 2)
            if canvas.sheet.pictures:
                why.paragraph(0, tr("Make this window larger to see the QR code."), DIM, True)
            else:
                why.paragraph(0, tr("A QR code cannot be drawn in ASCII."), DIM, True)
        address.centre(0, url, BOLD)

    def heading(self) -> str:
        return tr("Point a phone's camera at this, or type the address")

    def keys(self) -> list[Key]:
        return [Key("Esc", tr("back"), lambda: self.close(None))]

    def typed(self, key: str) -> None:
        self.close(None)
