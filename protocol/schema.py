"""The JSON Schema of all messages. `python -m cardhall.protocol.schema` prints it."""

import json
from typing import Any

import msgspec

from . import VERSION
from .messages import FROM_HALL
from .requests import REQUESTS


def schema() -> dict[str, Any]:
    references, parts = msgspec.json.schema_components([*REQUESTS.values(), *FROM_HALL])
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


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
