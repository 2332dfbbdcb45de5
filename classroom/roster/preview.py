"""A class list as it was read, what its preview shows, and what a teacher can correct there."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .rows import bad_roster

Column = Literal["given", "family", "full", "class"] | None


class Corrections(Struct):
    """What a teacher has said of a list. Whatever is None is guessed."""

    columns: list[Column] | None = None
    encoding: str | None = None
    sheet: str | None = None
    # A value of the class column, or "" for all the classes.
    group: str | None = None
    # Whether given and family names are the other way round.
    swap: bool = False
    # The numbers of rows to take, and to leave out.
    ticked: frozenset[int] = frozenset()
    unticked: frozenset[int] = frozenset()

    def with_row(self, number: int, ticked: bool) -> "Corrections":
        if ticked:
            return replace(self, ticked=self.ticked | {number}, unticked=self.unticked - {number})
        return replace(self, ticked=self.ticked - {number}, unticked=self.unticked | {number})


class Option(Struct):
    value: str
    label: str
    note: str = ""


class PreviewRow(Struct):
    """`names` are the given and family names that the row yields. It is ticked if it has any."""

    number: int
    cells: list[str]
    names: list[tuple[str, str]]


class Preview(Struct):
    """The file's rows, but for those of other classes, and what there is to pick from."""

    rows: list[PreviewRow]
    count: int
    # How many more rows there are than are shown.
    more: int
    # For each column, its heading or else its first cell.
    headings: list[str]
    # Why the names cannot be used yet, or "".
    problem: str
    # Why they cannot be used unless somebody has seen them, or "".
    warning: str
    groups: list[Option]
    group: str
    sheets: list[str] = []
    sheet: str = ""
    encodings: list[Option] = []
    encoding: str = ""


class Roster(NamedTuple):
    """A class list. `notes` say how it was read, and should be shown before it is used."""

    names: list[str]
    name_parts: list[tuple[str, str]]
    notes: list[str]
    columns: list[Column]
    preview: Preview

    @property
    def class_(self) -> str | None:
        """The class that was picked from a list of several."""
        return self.preview.group or None

    def checked(self) -> "Roster":
        if problem := self.preview.warning or self.preview.problem:
            raise bad_roster(problem)
        return self
