"""Making a game class from a hall's description, so that a client need not have the game."""

from typing import Annotated, Any, Literal, TypedDict, cast

from msgspec import Meta

from ....engine.description import GameInfo, OptionInfo
from ....engine.game import Game, GameTypes
from ....engine.kit.kit_game import KitGame
from ....engine.kit.types import EventFields, MoveFields, Result, View
from ....engine.options import Option
from ....language import Phrase


class HallText(Phrase):
    """Text that the hall has translated and filled in already."""

    def __str__(self) -> str:
        return self.template


def described_game(info: GameInfo) -> type[Game]:
    """Return a class that has all that menus ask of a game. It cannot deal or play."""
    options = {option["name"]: _declaration(option) for option in info["options"]}
    options_type = cast(Any, TypedDict)("Options", options)
    attributes = {
        "name": info["game"],
        "title": HallText(info["title"]),
        "aim": HallText(info["aim"]),
        "rules": tuple(map(HallText, info["rules"])),
        "seat_counts": range(min(info["seats"]), max(info["seats"]) + 1),
        "age": info.get("age") or 0,
        "minutes": info.get("minutes") or 0,
        "types": GameTypes(MoveFields, View, EventFields, options_type, Result),
        "winners": staticmethod(KitGame.winners),
    }
    return type("DescribedGame", (Game,), attributes)


def _declaration(info: OptionInfo) -> Any:
    annotated, literal = cast(Any, Annotated), cast(Any, Literal)
    is_switch = {choice["value"] for choice in info["choices"]} == {"on", "off"}

    def value_of(sent: Any) -> Any:
        return sent == "on" if is_switch else sent

    label = HallText(info["label"])
    notes = {value_of(choice["value"]): HallText(choice["note"]) for choice in info["choices"]}
    option = Option(label, label, value_of(info["default"]), notes)
    if bounds := info.get("range"):
        number = float if info["name"] == "seconds" else int
        return annotated[number, Meta(ge=number(bounds[0]), le=number(bounds[1])), option]
    return annotated[bool if is_switch else literal[tuple(notes)], option]
