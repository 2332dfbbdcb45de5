"""Drawing an address as a QR code in text. A character shows two modules, one above the other."""

from functools import lru_cache
from itertools import zip_longest

# The standard asks for a border of four light modules. Two scan as well, and fit on 80 by 24.
MARGIN = 2
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_BLACK_ON_WHITE, _RESET = "\x1b[30;107m", "\x1b[0m"


@lru_cache(maxsize=64)
def qr_rows(url: str) -> tuple[str, ...]:
    """Return uncoloured rows. Blocks are dark modules, so draw them black on white."""
    import segno

    modules = [*map(list, segno.make(url, micro=False).matrix_iter(border=MARGIN))]
    return tuple(
        "".join(_BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=list[int]())
    )


def qr_size(url: str) -> tuple[int, int]:
    """Return the size as (columns, rows)."""
    rows = qr_rows(url)
    return len(rows[0]), len(rows)


def qr_lines(url: str) -> list[str]:
    """Return lines to print. They set both colours, since many scanners reject a negative."""
    return [f"{_BLACK_ON_WHITE}{row}{_RESET}" for row in qr_rows(url)]
