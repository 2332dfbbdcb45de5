"""What a sheet is made of, whatever kind of file it goes into."""

from collections.abc import Callable, Sequence
from datetime import datetime

# None is an empty cell. A `str` stays text, whatever it looks like.
Cell = str | float | datetime | None
AddRow = Callable[[Sequence[Cell]], None]
