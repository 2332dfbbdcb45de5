"""The JSON Schema of all messages. `python -m cardhall.protocol.schema` prints it."""

import json
from typing import Any, get_args

import msgspec

from ..engine.description import GameInfo
from ..engine.game import Game
from ..engine.registry import GAMES
from . import VERSION
from .messages import FROM_HALL
from .requests import REQUESTS


def schema() -> dict[str, Any]:
    kinds = [*REQUESTS.values(), *FROM_HALL, GameInfo]
    (*references, game_info), parts = msgspec.json.schema_components(kinds)
    # msgspec has no union of two TypedDicts.
    games = parts["Ok"]["properties"]["games"]
    games["items"] = {"anyOf": [games["items"], game_info]}
    for game in GAMES.values():
        parts |= _game_definitions(game)
        for name, condition in _game_conditions(game).items():
            parts[name].setdefault("allOf", []).append(condition)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardhall protocol {VERSION}",
        "anyOf": [{"$ref": "#/$defs/ToHall"}, {"$ref": "#/$defs/FromHall"}],
        "$defs": {
            "ToHall": {"oneOf": list(references[: len(REQUESTS)])},
            "FromHall": {"oneOf": list(references[len(REQUESTS) :])},
            **parts,
        },
    }


def _game_definitions(game: type[Game]) -> dict[str, Any]:
    """Each under a name such as `quick-match.View`."""
    prefix, parts = f"{game.name}.", dict[str, Any]()
    for name, kind in game.types._asdict().items():
        references, found = msgspec.json.schema_components(
            get_args(kind) or [kind], ref_template=f"#/$defs/{prefix}{{name}}"
        )
        parts[prefix + name.title()] = {"oneOf": list(references)}
        parts |= {prefix + part: shape for part, shape in found.items()}
    return parts


def _game_conditions(game: type[Game]) -> dict[str, Any]:
    """What the open maps of a message are if it is about this game."""
    action, view, event, options, result = (
        {"$ref": f"#/$defs/{game.name}.{name.title()}"} for name in game.types._fields
    )
    result = {"anyOf": [result, {"type": "null"}]}
    named = _with_properties(game={"const": game.name})
    moves = {"items": _with_properties(action=action)}
    state = _with_properties(
        view=view, events={"items": event}, legal={"items": action}, result=result
    )
    return {
        "Room": {"if": named, "then": _with_properties(options=options)},
        "RoomInfo": {"if": named, "then": _with_properties(options=options)},
        "State": {"if": _with_properties(view=named), "then": state},
        "Summary": {"if": named, "then": _with_properties(options=options, result=result)},
        "Record": {
            "if": named,
            "then": _with_properties(options=options, result=result, moves=moves),
        },
    }


def _with_properties(**properties: Any) -> dict[str, Any]:
    return {"properties": properties}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
