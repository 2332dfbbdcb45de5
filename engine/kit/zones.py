"""Zones: the places where cards lie, and who may see them there."""

from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

from ...language import Phrase

SeenBy = Literal["all", "owner", "top", "nobody"]
# A zone that lies aside is not drawn.
Lies = Literal["hand", "pile", "row", "aside"]


class Cards(list[str]):
    """The cards in one zone, the bottom one first. `seat` is None for a zone of the table."""

    __slots__ = ("seat", "zone")
    zone: "ZoneKind"
    seat: int | None


class ZoneKind:
    """What a game declares about a zone, as a class attribute.

    A tap on the zone makes the move whose type is `tap`, such as "draw".
    """

    def __init__(self, label: Phrase, seen_by: SeenBy, lies: Lies, tap: str | None = None) -> None:
        for value, allowed in ((seen_by, get_args(SeenBy)), (lies, get_args(Lies))):
            if value not in allowed:
                raise ValueError(f"A zone cannot have {value!r}: choose one of {allowed}.")
        self.name = ""
        self.label = label
        self.seen_by: SeenBy = seen_by
        self.lies: Lies = lies
        self.tap = tap

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class Zone(ZoneKind):
    """A zone of the table. In a game, the attribute is its `Cards`."""

    if TYPE_CHECKING:

        def __get__(self, game: object, owner: type) -> Cards: ...


class SeatZone(ZoneKind):
    """A zone that each seat has. In a game, the attribute is a list of `Cards`, by seat."""

    if TYPE_CHECKING:

        def __get__(self, game: object, owner: type) -> list[Cards]: ...


def empty_zone(kind: ZoneKind, seat: int | None) -> Cards:
    cards = Cards()
    cards.zone, cards.seat = kind, seat
    return cards


@cache
def declared_zones(game: type) -> dict[str, ZoneKind]:
    """Return a game's zones by name, in the order of their declaration."""
    declared = {name: value for base in game.__mro__[::-1] for name, value in vars(base).items()}
    return {name: value for name, value in declared.items() if isinstance(value, ZoneKind)}


def all_zones(game: object) -> list[Cards]:
    zones: list[Cards] = []
    for name, kind in declared_zones(type(game)).items():
        zones += getattr(game, name) if isinstance(kind, SeatZone) else [getattr(game, name)]
    return zones


def zone_id(cards: Cards) -> str:
    """Return the zone's name in views and on the table, such as `pile` or `hand:2`."""
    return cards.zone.name if cards.seat is None else f"{cards.zone.name}:{cards.seat}"
