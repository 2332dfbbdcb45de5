"""What a terminal shows of a QR code is read back to the address."""

import sys

import pytest

from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.tty.frames import Frame
from cardhall.client.qr import qr_size
from support.terminal import Terminal, scanned

PRINTED = """
import sys
from cardhall.client.qr import qr_lines
print(*qr_lines(sys.argv[1]), "Scan it", sep="\\n")
input()
"""
DRAWN = """
import asyncio, sys
from cardhall.client.frontends.terminal.display import Display
from cardhall.client.frontends.terminal.dialogs import Waiting

class Code(Waiting):
    def render(self, canvas, banner):
        canvas.centre(canvas.part(y=1).qr(sys.argv[1]) + 1, "Scan it")

async def main():
    display = Display(False, True, str)
    async with display.running():
        await display.show(Code(""))

asyncio.run(main())
"""
URLS = ["http://10.0.0.2:2424/", "http://[2001:db8:85a3:8d3:1319:8a2e:370:7348]:2424/KQZT"]


@pytest.mark.parametrize("url", URLS)
@pytest.mark.parametrize("program", [PRINTED, DRAWN], ids=["printed", "drawn"])
def test_a_code_is_read_from_a_dark_terminal_and_from_a_light_one(programs, program, url):
    terminal = programs.keep(Terminal([sys.executable, "-c", program, url]))
    terminal.wait_for("Scan it")
    assert scanned(terminal, dark=True) == scanned(terminal, dark=False) == [url]


def test_a_code_is_drawn_whole_or_not_at_all():
    columns, rows = qr_size(URLS[0])
    assert Canvas.blank(columns, rows).qr(URLS[0]) == rows
    without_pictures = Canvas(Frame(80, 24, pictures=False), 0, 0, 80, 24)
    for canvas in (
        Canvas.blank(columns - 1, rows),
        Canvas.blank(columns, rows - 1),
        without_pictures,
    ):
        assert canvas.qr(URLS[0]) == 0
        assert canvas.frame.rows == Frame(canvas.width, canvas.height).rows
