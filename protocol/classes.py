"""The parts of messages that describe stored classes, and the hands that a lesson would have.

docs/protocol.md explains each field.
"""

from typing import TypedDict

from .meets import MeetInfo

# `last` is the class's latest lesson. If that was a repeat, its option `rounds` is the one before.
ClassInfo = TypedDict("ClassInfo", {"class": str, "pupils": int, "last": MeetInfo | None})


class Pupil(TypedDict):
    """A stored pupil. `suggested` is the level that their last lessons suggest."""

    pupil_id: int
    name: str
    given: str
    family: str
    level: int | None
    suggested: int | None
    retired: bool


class Respelt(TypedDict):
    """A stored pupil whom a new list seems to have under another spelling."""

    pupil_id: int
    before: str
    after: str


class ListChanges(TypedDict):
    """How a new class list differs from the stored one."""

    new: list[str]
    gone: list[str]
    respelt: list[Respelt]
    same: int


class PlannedHand(TypedDict):
    """`stars` and `solution` are None for an impossible hand."""

    values: list[int]
    stars: int | None
    solution: str | None
