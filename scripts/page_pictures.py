"""Take pictures of the page, in a real hall.

python scripts/page_pictures.py               the manual's pictures, docs/page.png and games.png
python scripts/page_pictures.py FOLDER [TAG]  each screen at four sizes, light and dark, to look at
"""

import io
import os
import sys
from contextlib import closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageOps

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support import browser, browser_kit  # noqa: E402
from support.browser_checks import PHONE_SIZES  # noqa: E402
from support.browser_languages import use_language  # noqa: E402
from support.browser_tour import LONG_NAMES, open_hall, tour  # noqa: E402
from support.programs import Programs  # noqa: E402

IN_THE_MANUAL = {
    "page.png": ("lobby", "quick-match-turn", "24-step"),
    "games.png": ("hearts-trick", "go-fish-ask", "gin-knock", "crazy-eights-seven"),
}
GAP = 24
TRANSPARENT = 255  # the last index of a palette


def open_tab(chromium, hall, device: dict) -> browser.Tab:
    tab = browser.Tab(
        chromium.new_context(**device, reduced_motion="reduce"), browser.address_of(hall)
    )
    tab.page.on("pageerror", print)
    use_language(tab, device.get("locale", "en"))
    return tab


def screens(device: dict, names: tuple[str, ...] = LONG_NAMES, of_the_kit: bool = False):
    with (
        TemporaryDirectory() as home,
        closing(Programs()) as programs,
        browser.chromium() as chromium,
    ):
        os.environ.update(CARDHALL_HOME=home, CARDHALL_NO_DISCOVERY="1")
        hall = open_hall(programs, names)
        tab = open_tab(chromium, hall, device)
        for name in (browser_kit.tour if of_the_kit else tour)(tab, programs, hall, names):
            yield name, tab.page


def picture(page, size: tuple[int, int], scheme: str) -> Image.Image:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(color_scheme=scheme)
    return Image.open(io.BytesIO(page.screenshot()))


def side_by_side(pictures: list[Image.Image], radius: int = 0) -> Image.Image:
    width = sum(shot.width + GAP for shot in pictures) - GAP
    joined = Image.new("RGBA", (width, max(shot.height for shot in pictures)))
    left = 0
    for shot in pictures:
        mask = Image.new("L", shot.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *shot.size), radius, fill=255)
        joined.paste(shot, (left, 0), mask)
        left += shot.width + GAP
    return joined


def for_the_manual(file: str) -> None:
    taken, wanted = [], IN_THE_MANUAL[file]
    device = {**browser.PHONE, "device_scale_factor": 1.25}
    for name, page in screens(device, ("Ann", "Ben", "Cy", "Dee"), of_the_kit=file == "games.png"):
        if name in wanted:
            taken.append(picture(page, (390, 760), "light"))
        if len(taken) == len(wanted):
            break
    # Pillow chooses colours well only for RGB, so the gaps are made transparent afterwards.
    joined = side_by_side(taken, radius=30)
    small = joined.convert("RGB").quantize(TRANSPARENT, Image.Quantize.MAXCOVERAGE, kmeans=2)
    # `quantize` made no entry for that index, and a PNG may not use a colour outside its palette.
    small.putpalette(bytes(small.getpalette()).ljust(3 * (TRANSPARENT + 1), b"\0"))
    small.paste(TRANSPARENT, mask=ImageOps.invert(joined.getchannel("A")))
    small.save(ROOT / "docs" / file, optimize=True, transparency=TRANSPARENT)


def every_screen(folder: Path, tag: str = "en") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for device, sizes in (browser.PHONE, PHONE_SIZES), (browser.DESKTOP, [(1280, 800)]):
        device = {**device, "locale": tag}
        for name, page in chain(screens(device), screens(device, of_the_kit=True)):
            for size in sizes:
                both = [picture(page, size, scheme) for scheme in ("light", "dark")]
                side_by_side(both).save(folder / f"{name}-{size[0]}.png", compress_level=1)
            page.set_viewport_size(device["viewport"])


if __name__ == "__main__":
    if sys.argv[1:]:
        every_screen(Path(sys.argv[1]), *sys.argv[2:])
    else:
        for file in IN_THE_MANUAL:
            for_the_manual(file)
