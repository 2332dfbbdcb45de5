"""Validating the hall's messages against their types, so that other code can rely on the fields."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from ...engine.cards import VALUES
from ...engine.description import GameInfo
from ...engine.game import Game
from ...engine.kit import types as kit
from ...engine.kit.kit_game import KitGame
from ...engine.registry import GAMES
from ...engine.replay import ReviewedRound
from ...language import tr
from ...protocol import meets, messages
from ...protocol.frames import Message
from ..errors import HallError

PUSH_TYPES: dict[str, type] = {
    "room": messages.RoomPush,
    "rooms": messages.RoomList,
    "state": messages.State,
    "proof": messages.Proof,
    "chat": messages.ChatLine,
    "notice": messages.Notice,
    "board": meets.BoardPush,
    "left": messages.Left,
    "bye": messages.Bye,
}
# For each type of request, the fields that its `ok` must have.
REPLY_FIELDS: dict[str, dict[str, Any]] = {
    "hello": {"player": str, "name": str, "token": str, "hall": messages.HallInfo},
    "rooms": {"rooms": list[messages.RoomInfo]},
    "create": {"room": str},
    "sit": {"room": str},
    "history": {"games": list[messages.Summary]},
    "replay": {"record": messages.Record, "steps": list[messages.ReplayStep] | None},
    "leaderboard": {"ratings": list[messages.Rating]},
    "games": {"games": list[GameInfo]},
    "hint": {"hint": str, "stage": int, "stages": int},
    "review": {"rounds": list[ReviewedRound]},
    "bests": {"bests": list[messages.Best], "days": list[messages.Day]},
    "people": {"people": list[meets.Person], "total": int, "bans": list[meets.Ban], "locked": bool},
    "readmit": {"name": str},
    "host_link": {"url": str},
    "addresses": {"addresses": list[str]},
    "open_meet": {"meet": str},
    "roster": {"names": list[str]},
    "tries": {"row": meets.ReportRow},
    "board": {
        name: shape
        for name, shape in get_type_hints(meets.Board).items()
        if name in meets.Board.__required_keys__
    },
}
# A minimal hall may omit these fields, and any that can be nil.
DEFAULTS = {"locked": False, "chat": True, "paused": False, "watchers": 0, "rules": 1}
# A Literal may mix strings and numbers, and not every programming language tells 1 from 1.0.
_ACCEPTED_TYPES: dict[Any, Any] = {Literal: (str, int), int: (int, float), float: (int, float)}

# Takes a value and the name of its field, and raises `_InvalidField`.
Validator = Callable[[Any, str], None]


class _InvalidField(Exception):
    """A field is missing or has the wrong type. The argument is its name."""


def validate_push(push: Message) -> None:
    """Raise `HallError` if a field is missing or has the wrong type. Fill in the defaults."""
    kind = push["type"]
    try:
        _validator_for(PUSH_TYPES[kind])(push, kind)
        if kind == "state" and push.get("table") is not None:
            _validate_kit_state(push)
        elif kind == "state" and (game := GAMES.get(str(push["view"].get("game")))):
            _validator_for(game.types.view)(push["view"], "view")
            _validator_for(list[game.types.event])(push["events"], "events")
            _validator_for(list[game.types.event] | None)(push.get("missed"), "missed")
            _validator_for(game.types.result | None)(push["result"], "result")
    except _InvalidField as error:
        raise _broken_hall_error(kind, str(error)) from None


def validate_reply(kind: str, reply: Message) -> None:
    """Raise `HallError` if a field is missing or has the wrong type. Fill in the defaults."""
    try:
        for name, shape in REPLY_FIELDS.get(kind, {}).items():
            _validator_for(shape)(reply.get(name), name)
    except _InvalidField as error:
        raise _broken_hall_error(kind, str(error)) from None


def _built_in_game(name: str) -> type[Game] | None:
    """The hall's plug-in may have other options than the one of that name on this computer."""
    game = GAMES.get(name)
    return None if game is None or issubclass(game, KitGame) else game


def _validate_kit_state(state: Message) -> None:
    """Check all that screens look up: that each seat is at the table, and each card is one."""
    _validator_for(kit.View)(state["view"], "view")
    _validator_for(list[kit.MoveFields])(state["legal"], "legal")
    _validator_for(kit.Result | None)(state["result"], "result")
    table, result, count = state["table"], state["result"], len(state["names"])
    seats = [
        state["view"]["seat"],
        *table["waiting"],
        *(move.get("seat") for move in state["legal"]),
    ]
    cards = [card for move in table["moves"] for card in move["cards"]]
    by_seat: list[Any] = [result["scores"]] if result else []
    seats += result["winners"] if result else []
    numbers: list[Any] = []
    for still in (*table["stills"], table):
        by_seat += [still["scores"], still.get("points") or still["scores"]]
        for zone in still["zones"]:
            numbers.append(zone["count"])
            seats += [zone["seat"], *(zone.get("by") or {}).values()]
            cards += [card for group in zone["groups"] for card in group]
    if not (
        all(seat is None or (type(seat) is int and 0 <= seat < count) for seat in seats)
        and all(type(number) is int for number in numbers)
        and all(card in VALUES for card in cards)
        and all(len(scores) == count for scores in by_seat)
        and all(isinstance(why, str) for why in table["why_not"].values())
        and len(table["moves"]) == len(state["legal"])
    ):
        raise _InvalidField("table")


def _broken_hall_error(kind: str, field: str) -> HallError:
    message = tr(
        "The hall is not working properly: its {kind!r} message has no usable {field!r}."
        " Tell its host.",
        kind=kind,
        field=field,
    )
    return HallError("broken_hall", message)


@cache
def _validator_for(shape: Any) -> Validator:
    """Build a type's validator. Unknown keys, literals and events pass: newer halls add them."""
    origin, arguments = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return _dict_validator(shape)
    if origin in (Union, UnionType):
        return _union_validator(arguments)
    if origin is list:
        return _list_validator(_validator_for(arguments[0]))
    allowed = _ACCEPTED_TYPES.get(origin or shape, origin or shape)

    def validate(value: Any, name: str) -> None:
        if not isinstance(value, allowed):
            raise _InvalidField(name)

    return validate


def _dict_validator(shape: Any) -> Validator:
    fields = [
        (key, _validator_for(hint), key in shape.__required_keys__)
        for key, hint in get_type_hints(shape).items()
    ]
    has_game_options = shape in (
        messages.RoomInfo,
        messages.RoomPush,
        messages.Summary,
        messages.Record,
    )

    def validate(value: Any, name: str) -> None:
        if type(value) is not dict:
            raise _InvalidField(name)
        entries: Message = value  # pyright: ignore[reportUnknownVariableType]
        for key, validate_field, required in fields:
            if required:
                validate_field(entries.setdefault(key, DEFAULTS.get(key)), key)
            elif entries.get(key) is not None:
                validate_field(entries[key], key)
        if has_game_options and (game := _built_in_game(entries["game"])):
            _validator_for(game.types.options)(entries["options"], "options")
            _validator_for(game.types.result | None)(entries.get("result"), "result")

    return validate


def _list_validator(validate_item: Validator) -> Validator:
    def validate(value: Any, name: str) -> None:
        if type(value) is not list:
            raise _InvalidField(name)
        for item in value:  # pyright: ignore[reportUnknownVariableType]
            validate_item(item, name)

    return validate


def _union_validator(arguments: tuple[Any, ...]) -> Validator:
    """Build the validator for `X | None`, or for dicts that are told apart by their `type`."""
    shapes = [shape for shape in arguments if shape is not NoneType]
    if len(shapes) == 1:
        validate_shape = _validator_for(shapes[0])
        return lambda value, name: None if value is None else validate_shape(value, name)
    if not all(map(is_typeddict, shapes)):
        return lambda _value, _name: None
    by_type = {
        get_args(get_type_hints(shape)["type"])[0]: _validator_for(shape) for shape in shapes
    }

    def validate(value: Any, name: str) -> None:
        _validator_for(dict)(value, name)
        _validator_for(str)(value.get("type"), name)
        if validate_kind := by_type.get(value["type"]):
            validate_kind(value, name)

    return validate
