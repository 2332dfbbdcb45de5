"""What a sheet is made of, whatever kind of file it goes into."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

# None is an empty cell. A `str` stays text, whatever it looks like.
Cell = str | float | datetime | None
AddRow = Callable[[Sequence[Cell]], None]


class Chart(NamedTuple):
    """Of a table's column `values`, against its column `labels`."""

    kind: Literal["column", "line"]
    labels: int
    values: int


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    chart: Chart | None = None
