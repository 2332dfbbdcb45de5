"""The JSON Schema of all messages. `python -m cardhall.protocol.schema` prints it."""

import json
from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from ..engine.description import GameInfo
from ..engine.game import Game
from ..engine.kit.kit_game import KitGame
from ..engine.registry import BUILT_IN, GAMES
from . import VERSION
from .messages import FROM_HALL
from .requests import REQUESTS

# The games of the kit, and so all plug-ins, share their types under this name, but for `Options`.
KIT = "kit"


def schema() -> dict[str, Any]:
    types = [*REQUESTS.values(), *FROM_HALL, GameInfo]
    (*references, game_info), definitions = msgspec.json.schema_components(types)
    # msgspec does not support a union of two TypedDicts, so add this one by hand.
    games = definitions["Ok"]["properties"]["games"]
    games["items"] = {"anyOf": [games["items"], game_info]}
    for game in map(GAMES.__getitem__, BUILT_IN):
        own = game.types._asdict()
        if issubclass(game, KitGame):
            own, shared = {"options": own.pop("options")}, own
            definitions |= _definitions(KIT, shared)
        definitions |= _definitions(game.name, own)
        for name, condition in _game_conditions(game).items():
            definitions[name].setdefault("allOf", []).append(condition)
    definitions["State"]["allOf"].append(_state_condition(KIT, {"required": ["zones"]}))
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


def _definitions(prefix: str, types: Mapping[str, Any]) -> dict[str, Any]:
    """Return the schemas of a game's own types, under names such as `quick-match.View`."""
    definitions: dict[str, Any] = {}
    for name, kind in types.items():
        references, found = msgspec.json.schema_components(
            get_args(kind) or [kind], ref_template=f"#/$defs/{prefix}.{{name}}"
        )
        definitions[f"{prefix}.{name.title()}"] = {"oneOf": list(references)}
        definitions |= {f"{prefix}.{part}": shape for part, shape in found.items()}
    return definitions


def _game_conditions(game: type[Game]) -> dict[str, Any]:
    """Return, by message, an if/then rule that gives its untyped maps this game's types."""
    prefix = KIT if issubclass(game, KitGame) else game.name
    is_this_game = _with_properties(game={"const": game.name})
    options, result = _reference(game.name, "Options"), _result(prefix)
    moves = {"items": _with_properties(action=_reference(prefix, "Action"))}
    fields = {
        "Room": {"options": options},
        "RoomInfo": {"options": options},
        "Summary": {"options": options, "result": result},
        "Record": {"options": options, "result": result, "moves": moves},
    }
    rules = {
        name: {"if": is_this_game, "then": _with_properties(**fields[name])} for name in fields
    }
    return rules if prefix == KIT else rules | {"State": _state_condition(prefix, is_this_game)}


def _state_condition(prefix: str, view_is: dict[str, Any]) -> dict[str, Any]:
    state = _with_properties(
        view=_reference(prefix, "View"),
        events={"items": _reference(prefix, "Event")},
        legal={"items": _reference(prefix, "Action")},
        result=_result(prefix),
    )
    return {"if": _with_properties(view=view_is), "then": state}


def _result(prefix: str) -> dict[str, Any]:
    return {"anyOf": [_reference(prefix, "Result"), {"type": "null"}]}


def _reference(prefix: str, name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{prefix}.{name}"}


def _with_properties(**properties: Any) -> dict[str, Any]:
    return {"properties": properties}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
