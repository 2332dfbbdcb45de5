"""Compares two JSON Schemas of the protocol, and lists what the later one breaks."""

from math import inf

ANNOTATIONS = {"title", "description", "default", "examples", "discriminator", "deprecated"}
STRUCTURE = {"type", "properties", "required", "items"}
UPPER_LIMITS = ("maximum", "maxLength", "maxItems")
LOWER_LIMITS = ("minimum", "minLength", "minItems")

# These gained a second shape, which is only sent in reply to a request that 967758c lacks.
SECOND_SHAPES = {"ok.games", "ok.games[]"}
# 967758c refused longer texts here although its schema has no limit, so this limit breaks nothing.
# `hello` is not listed: 967758c trims a name of any length, and ignores any unknown token.
LONGEST_ACCEPTED = {"salt.commit": 64}


def broken_requests(old, new):
    """Return the ways in which `new` may refuse a request that `old` allows."""
    return list(_Requests(old, new).compare_all("ToHall"))


def broken_promises(old, new):
    """Return the ways in which a hall's message under `new` may lack what `old` promises."""
    return list(_Promises(old, new).compare_all("FromHall"))


def _shapes(node, definitions):
    """Return the alternatives that a node stands for, with references resolved."""
    rest = {key: value for key, value in node.items() if key not in ANNOTATIONS}
    if reference := rest.pop("$ref", None):
        choices = [definitions[reference.rpartition("/")[2]]]
    elif not (choices := rest.pop("anyOf", None) or rest.pop("oneOf", None)):
        if "const" in rest:
            rest["enum"] = [rest.pop("const")]
        if all(isinstance(value, str) for value in rest.get("enum", [None])):
            rest["type"] = "string"
        return [rest]
    return [shape | rest for choice in choices for shape in _shapes(choice, definitions)]


def _by_tag(schema, side):
    definitions = schema["$defs"]
    return {
        _shapes(message["properties"]["type"], definitions)[0]["enum"][0]: message
        for message in _shapes(definitions[side], definitions)
    }


def _limits(shape):
    return {key: value for key, value in shape.items() if key not in STRUCTURE}


class _Comparison:
    """Walks both schemas. A subclass supplies `limits`, `required` and `other_shapes`."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def compare_all(self, side):
        today = _by_tag(self.new, side)
        for tag, message in _by_tag(self.old, side).items():
            if tag in today:
                yield from self.compare(tag, message, today[tag])
            else:
                yield f"{tag} is gone"

    def compare(self, path, old, new):
        olds, news = _shapes(old, self.old["$defs"]), _shapes(new, self.new["$defs"])
        for before in olds:
            alike = [after for after in news if after.get("type") == before.get("type")]
            faults = [list(self.compare_shapes(path, before, after)) for after in alike]
            yield from min(faults, key=len, default=[f"{path} is no longer {before['type']}"])
        yield from self.other_shapes(path, olds, news)

    def compare_shapes(self, path, before, after):
        if before == {"type": "object"}:
            return  # a game's own data, which 967758c left undescribed
        yield from self.limits(path, _limits(before), _limits(after))
        yield from self.required(
            path, set(before.get("required", [])), set(after.get("required", []))
        )
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.compare(f"{path}.{name}", field, after["properties"][name])
            else:
                yield f"{path}.{name} is gone"
        if "items" in before:
            yield from self.compare(f"{path}[]", before["items"], after.get("items", {}))


class _Requests(_Comparison):
    def limits(self, path, before, after):
        if path in LONGEST_ACCEPTED:
            before = {"maxLength": LONGEST_ACCEPTED[path], **before}
        for key, limit in after.items():
            if key in UPPER_LIMITS:
                wide_enough = limit >= before.get(key, inf)
            elif key in LOWER_LIMITS:
                wide_enough = limit <= before.get(key, -inf)
            elif key == "enum":
                wide_enough = key in before and set(limit) >= set(before[key])
            else:
                wide_enough = limit == before.get(key)
            if not wide_enough:
                yield f"{path} is narrowed by {key}"

    def required(self, path, before, after):
        return [f"{path}.{name} has become required" for name in sorted(after - before)]

    def other_shapes(self, path, olds, news):
        return []


class _Promises(_Comparison):
    def limits(self, path, before, after):
        if set(before.get("enum", [])) != set(after.get("enum", [])):
            yield f"{path} has other values"

    def required(self, path, before, after):
        return [f"{path}.{name} may be missing" for name in sorted(before - after)]

    def other_shapes(self, path, olds, news):
        if path in SECOND_SHAPES and len(olds) == 1:
            return
        for after in news:
            alike = [before for before in olds if before["type"] == after.get("type")]
            if not alike:
                yield f"{path} may be {after.get('type', 'anything')}"
            elif len(news) > len(olds) and all(
                any(self.compare_shapes(path, before, after)) for before in alike
            ):
                yield f"{path} has another shape"
