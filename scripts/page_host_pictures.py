"""Take pictures of the host's page and the projector, in a real hall.

python scripts/page_host_pictures.py           those of docs/teaching.md
python scripts/page_host_pictures.py FOLDER    each screen at two sizes, light and dark, to look at
"""

import os
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from page_pictures import ROOT, browser, picture

from support.browser_host import tour
from support.programs import Programs

IN_THE_MANUAL = {
    "lesson-questions": "questions",
    "projector-waiting": "projector",
    "board": "board",
    "projector-together": "together",
    "report": "report",
}
COLOURS = 128


def screens():
    with TemporaryDirectory() as home, closing(Programs()) as programs, browser.chromium() as real:
        os.environ.update(CARDHALL_HOME=home, CARDHALL_NO_DISCOVERY="1")
        hall = programs.serve("--title", "Room 12")
        context = real.new_context(**browser.DESKTOP, reduced_motion="reduce")
        tab = browser.Tab(context, browser.address_of(hall))
        for name in tour(tab, programs, hall):
            yield name, tab.page


def for_the_manual() -> None:
    for name, page in screens():
        if name in IN_THE_MANUAL:
            small = picture(page, (1120, 680), "light").convert("RGB").quantize(COLOURS)
            small.save(ROOT / "docs" / f"teaching-{IN_THE_MANUAL[name]}.png", optimize=True)


def every_screen(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in screens():
        sizes = [(1920, 1080), (1024, 768)] if "projector" in name else [(1280, 800), (768, 1024)]
        for size, scheme in zip(sizes, ("light", "dark"), strict=True):
            picture(page, size, scheme).save(folder / f"{name}-{size[0]}.png", compress_level=1)
        page.set_viewport_size(browser.DESKTOP["viewport"])


if __name__ == "__main__":
    every_screen(Path(sys.argv[1])) if sys.argv[1:] else for_the_manual()
