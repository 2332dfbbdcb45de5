"""Seeing that a hall's message has its fields, so that nothing further on trips over it."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from ...engine.description import GameInfo
from ...engine.registry import GAMES
from ...engine.replay import ReviewedRound
from ...language import tr
from ...protocol import meets, messages
from ...protocol.frames import Message
from ..errors import HallError

PUSHES: dict[str, type] = {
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
# What the `ok` of a request must have.
REPLIES: dict[str, dict[str, Any]] = {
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
    "open_meet": {"meet": str},
    "roster": {"names": list[str]},
    "tries": {"row": meets.ReportRow},
    "board": {
        name: shape
        for name, shape in get_type_hints(meets.Board).items()
        if name in meets.Board.__required_keys__
    },
}
# A simple hall may leave these out, as it may any field that can be nil.
ASSUMED = {"locked": False, "chat": True, "paused": False, "watchers": 0, "rules": 1}
# A choice may mix words and numbers, and not every language tells 1 from 1.0.
_WIDER: dict[Any, Any] = {Literal: (str, int), int: (int, float), float: (int, float)}

# Raises `_Unusable`. The name is that of the field that holds the value.
Check = Callable[[Any, str], None]


class _Unusable(Exception):
    """Its argument is the field's name."""


def check_push(push: Message) -> None:
    """Raises `HallError`."""
    kind = push["type"]
    try:
        _check_for(PUSHES[kind])(push, kind)
        if kind == "state" and (game := GAMES.get(str(push["view"].get("game")))):
            _check_for(game.types.view)(push["view"], "view")
            _check_for(list[game.types.event])(push["events"], "events")
            _check_for(game.types.result | None)(push["result"], "result")
    except _Unusable as field:
        raise _broken(kind, str(field)) from None


def check_reply(kind: str, reply: Message) -> None:
    """Raises `HallError`."""
    try:
        for name, shape in REPLIES.get(kind, {}).items():
            _check_for(shape)(reply.get(name), name)
    except _Unusable as field:
        raise _broken(kind, str(field)) from None


def _broken(kind: str, field: str) -> HallError:
    problem = tr(
        "The hall is not working properly: its {kind!r} message has no usable {field!r}."
        " Tell its host.",
        kind=kind,
        field=field,
    )
    return HallError("broken_hall", problem)


@cache
def _check_for(shape: Any) -> Check:
    """Unknown keys, words and kinds of event all pass, since later halls add them."""
    origin, parts = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return _check_of_map(shape)
    if origin in (Union, UnionType):
        return _check_of_union(parts)
    if origin is list:
        return _check_of_list(_check_for(parts[0]))
    allowed = _WIDER.get(origin or shape, origin or shape)

    def check(value: Any, name: str) -> None:
        if not isinstance(value, allowed):
            raise _Unusable(name)

    return check


def _check_of_map(shape: Any) -> Check:
    fields = [
        (key, _check_for(hint), key in shape.__required_keys__)
        for key, hint in get_type_hints(shape).items()
    ]
    is_of_a_game = shape in (
        messages.RoomInfo,
        messages.RoomPush,
        messages.Summary,
        messages.Record,
    )

    def check(value: Any, name: str) -> None:
        if type(value) is not dict:
            raise _Unusable(name)
        found: Message = value  # pyright: ignore[reportUnknownVariableType]
        for key, check_field, required in fields:
            if required:
                check_field(found.setdefault(key, ASSUMED.get(key)), key)
            elif found.get(key) is not None:
                check_field(found[key], key)
        if is_of_a_game and (game := GAMES.get(found["game"])):
            _check_for(game.types.options)(found["options"], "options")
            _check_for(game.types.result | None)(found.get("result"), "result")

    return check


def _check_of_list(check_item: Check) -> Check:
    def check(value: Any, name: str) -> None:
        if type(value) is not list:
            raise _Unusable(name)
        for item in value:  # pyright: ignore[reportUnknownVariableType]
            check_item(item, name)

    return check


def _check_of_union(parts: tuple[Any, ...]) -> Check:
    """Of one shape or nil, or of maps that are told apart by their `type`."""
    shapes = [part for part in parts if part is not NoneType]
    if len(shapes) == 1:
        check_shape = _check_for(shapes[0])
        return lambda value, name: None if value is None else check_shape(value, name)
    if not all(map(is_typeddict, shapes)):
        return lambda _value, _name: None
    by_type = {get_args(get_type_hints(each)["type"])[0]: _check_for(each) for each in shapes}

    def check(value: Any, name: str) -> None:
        _check_for(dict)(value, name)
        _check_for(str)(value.get("type"), name)
        if check_kind := by_type.get(value["type"]):
            check_kind(value, name)

    return check
