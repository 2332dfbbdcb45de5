"""The protocol's JSON Schema as TypeScript declarations, which the page is checked against.

`quick-match.View` in the schema is `Wire.QuickMatchView` in the page's JSDoc.
"""

import json
import re
from pathlib import Path

SCHEMA = Path(__file__).parents[1] / "docs" / "protocol.schema.json"
SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def declarations() -> str:
    parts = json.loads(SCHEMA.read_text(encoding="utf-8"))["$defs"]
    lines = [f"  type {name_of(name)} = {type_of(part)};" for name, part in parts.items()]
    return "\n".join(["declare namespace Wire {", *lines, "}", ""])


def name_of(reference: str) -> str:
    words = re.split(r"[-.]", reference.removeprefix("#/$defs/"))
    return "".join(word[0].upper() + word[1:] for word in words)


def type_of(part: dict) -> str:
    match part:
        case {"$ref": reference}:
            return name_of(reference)
        case {"enum": values}:
            return union(map(json.dumps, values))
        case {"anyOf": choices} | {"oneOf": choices}:
            return union(map(type_of, choices))
        case {"properties": fields}:
            return object_of(fields | by_game(part), part.get("required", []))
        case {"type": "object"}:
            return "{ [key: string]: unknown }"
        case {"type": "array"}:
            return f"Array<{type_of(part.get('items', {}))}>"
        case {"type": "null"}:
            return "null"
        case {"type": kind}:
            return SIMPLE[kind]
        case {"items": items}:
            return f"Array<{type_of(items)}>"
    return "unknown"


def by_game(part: dict) -> dict:
    """The fields whose type depends on the game, each as that of any game."""
    cases = [case["then"]["properties"] for case in part.get("allOf", [])]
    return {name: {"anyOf": [case[name] for case in cases]} for case in cases for name in case}


def object_of(fields: dict, required: list[str]) -> str:
    marks = {name: "" if name in required else "?" for name in fields}
    listed = "; ".join(f"{name}{marks[name]}: {type_of(field)}" for name, field in fields.items())
    return f"{{ {listed} }}"


def union(types) -> str:
    return f"({' | '.join(types)})"
