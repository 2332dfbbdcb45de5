"""The largest and oddest requests, made from the protocol's schema."""

from collections.abc import Iterator
from itertools import product

import msgpack

from cardhall.protocol import limits
from cardhall.protocol.schema import schema

DEFINITIONS = schema()["$defs"]
MAX_FIELD_BYTES = limits.MAX_REQUEST_BYTES - 300
PATTERNS = {
    "letters": "x",
    "digits": "9",
    "spaces": " ",
    "dots": ".",
    "equals signs": "=",
    "brackets": "(",
    "a sum": "1+",
    "accents out of order": "\u0301\u0316",
    "vowels that decompose into marks": "\u0f73",
    "ligatures": "\ufdfa",
    "joined emoji": "👩\u200d",
    "escapes": "\x1b",
}
BULK = {
    "nils": [None] * MAX_FIELD_BYTES,
    "empty maps": [{}] * MAX_FIELD_BYTES,
    "lists of lists": [[[]] * 250] * 250,
    "extensions": [msgpack.ExtType(1, b"x")] * (MAX_FIELD_BYTES // 3),
    "timestamps": [msgpack.Timestamp(1)] * (MAX_FIELD_BYTES // 6),
    "too many keys": dict.fromkeys(f"{number:x}" for number in range(MAX_FIELD_BYTES // 6)),
    "keys": dict.fromkeys(f"{number:60}" for number in range(limits.MAX_CONTAINERS - 20)),
}
# Values, each with a description.
OddValues = Iterator[tuple[str, object]]


def shapes_of(node: dict) -> list[dict]:
    """Return the alternatives of a schema node, with its references resolved."""
    if "$ref" in node:
        return shapes_of(DEFINITIONS[node["$ref"].rpartition("/")[2]])
    choices = node.get("anyOf") or node.get("oneOf")
    return [shape for choice in choices for shape in shapes_of(choice)] if choices else [node]


def type_of(shape: dict) -> str:
    return shape["properties"]["type"]["enum"][0]


REQUESTS = {type_of(shape): shape for shape in shapes_of(DEFINITIONS["ToHall"])}


def odd_texts(max_length: int | None) -> OddValues:
    for name, pattern in PATTERNS.items():
        filling = MAX_FIELD_BYTES // len(pattern.encode()) * len(pattern)
        # Short ones too, since they get past the checks that stop a long one.
        for length in sorted({limits.MAX_NAME_LENGTH, 120, 200, max_length or 1000, filling}):
            yield f"{length:,} of {name}", (pattern * length)[:length]


def odd_values(field: dict) -> OddValues:
    for shape in shapes_of(field):
        if shape.get("type") == "string":
            yield from odd_texts(shape.get("maxLength"))
        elif shape.get("type") in ("integer", "number"):
            ends = shape.get("minimum", -(2**63)), shape.get("maximum", 2**64 - 1)
            yield from ((f"{number:g}", number) for number in (*ends, 1e-300, float("nan")))
        elif shape.get("type") == "boolean":
            yield "true", True
        elif "enum" in shape:
            yield from odd_texts(None)


def game_maps(game: str, part: str) -> OddValues:
    """Yield a game's actions or options, each with one odd value."""
    for shape in shapes_of(DEFINITIONS[f"{game}.{part}"]):
        tag = {"type": type_of(shape)} if "type" in shape["properties"] else {}
        for key, field in shape["properties"].items():
            for name, value in odd_values(field):
                yield f"{key}: {name}", {**tag, key: value}
        yield "keys", {**BULK["keys"], **tag}


def odd_fields(kind: str, game: str) -> Iterator[tuple[str, dict]]:
    """Yield fields, with a description, that each make an ordinary request of this kind odd."""
    yield "as it is", {}
    fields = REQUESTS[kind]["properties"]
    for key in sorted(fields.keys() - {"type", "id"}):
        part = {"action": "Action", "options": "Options"}.get(key)
        for name, value in game_maps(game, part) if part else odd_values(fields[key]):
            yield f"{key}: {name}", {key: value}
    for key, (name, value) in product(["unknown", *fields.keys() & {"action"}], BULK.items()):
        yield f"{key}: {name}", {key: value}
