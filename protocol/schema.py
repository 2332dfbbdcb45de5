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
    types = [*REQUESTS.values(), *FROM_HALL, GameInfo]
    (*references, game_info), definitions = msgspec.json.schema_components(types)
    # msgspec does not support a union of two TypedDicts, so add this one by hand.
    games = definitions["Ok"]["properties"]["games"]
    games["items"] = {"anyOf": [games["items"], game_info]}
    for game in GAMES.values():
        definitions |= _game_definitions(game)
        for name, condition in _game_conditions(game).items():
            definitions[name].setdefault("allOf", []).append(condition)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardhall protocol {VERSION}",
        "anyOf": [{"$ref": "#/$defs/ToHall"}, {"$ref": "#/$defs/FromHall"}],
        "$defs": {
            "ToHall": {"oneOf": list(references[: len(REQUESTS)])},
            "FromHall": {"oneOf": list(references[len(REQUESTS) :])},
            **definitions,
        },
    }


def _game_definitions(game: type[Game]) -> dict[str, Any]:
    """Return the schemas of a game's own types, under names such as `quick-match.View`."""
    prefix, definitions = f"{game.name}.", dict[str, Any]()
    for name, kind in game.types._asdict().items():
        references, found = msgspec.json.schema_components(
            get_args(kind) or [kind], ref_template=f"#/$defs/{prefix}{{name}}"
        )
        definitions[prefix + name.title()] = {"oneOf": list(references)}
        definitions |= {prefix + part: shape for part, shape in found.items()}
    return definitions


def _game_conditions(game: type[Game]) -> dict[str, Any]:
    """Return, by message, an if/then rule that gives its untyped maps this game's types."""
    action, view, event, options, result = (
        {"$ref": f"#/$defs/{game.name}.{name.title()}"} for name in game.types._fields
    )
    result = {"anyOf": [result, {"type": "null"}]}
    is_this_game = _with_properties(game={"const": game.name})
    moves = {"items": _with_properties(action=action)}
    state = _with_properties(
        view=view, events={"items": event}, legal={"items": action}, result=result
    )
    return {
        "Room": {"if": is_this_game, "then": _with_properties(options=options)},
        "RoomInfo": {"if": is_this_game, "then": _with_properties(options=options)},
        "State": {"if": _with_properties(view=is_this_game), "then": state},
        "Summary": {"if": is_this_game, "then": _with_properties(options=options, result=result)},
        "Record": {
            "if": is_this_game,
            "then": _with_properties(options=options, result=result, moves=moves),
        },
    }


def _with_properties(**properties: Any) -> dict[str, Any]:
    return {"properties": properties}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
