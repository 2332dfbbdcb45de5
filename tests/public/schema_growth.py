"""Compares two JSON Schemas of the protocol, and names each way in which the later did not grow."""

from math import inf

NOTES = {"title", "description", "default", "examples", "discriminator", "deprecated"}
PARTS = {"type", "properties", "required", "items"}
CEILINGS = ("maximum", "maxLength", "maxItems")
FLOORS = ("minimum", "minLength", "minItems")

# Each is the reply to a request that the release lacks, so no released client is sent it.
SECOND_SHAPES = {"ok.games", "ok.games[]"}
# The release never said ok to a longer text here, so a limit of this much or more takes nothing.
# Not so `hello`: the release trims a name of any length, and takes any unknown token for none.
LONGEST_ACCEPTED = {"salt.commit": 64}


def broken_requests(old, new):
    """How a request that `old` allows may be refused by `new`."""
    return list(_Requests(old, new).compare_all("ToHall"))


def broken_promises(old, new):
    """How a message from a hall of `new` may lack what `old` promises."""
    return list(_Promises(old, new).compare_all("FromHall"))


def _shapes(node, definitions):
    """The alternatives that a node stands for, with references followed."""
    rest = {key: value for key, value in node.items() if key not in NOTES}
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
    return {key: value for key, value in shape.items() if key not in PARTS}


class _Comparison:
    """A subclass has `limits`, `required` and `other_shapes`, which judge for its direction."""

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
        for was in olds:
            alike = [now for now in news if now.get("type") == was["type"]]
            faults = [list(self.compare_shapes(path, was, now)) for now in alike]
            yield from min(faults, key=len, default=[f"{path} is no longer {was['type']}"])
        yield from self.other_shapes(path, olds, news)

    def compare_shapes(self, path, was, now):
        if was == {"type": "object"}:
            return  # a game's own data, which the release left undescribed
        yield from self.limits(path, _limits(was), _limits(now))
        yield from self.required(path, set(was.get("required", [])), set(now.get("required", [])))
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.compare(f"{path}.{name}", field, now["properties"][name])
            else:
                yield f"{path}.{name} is gone"
        if "items" in was:
            yield from self.compare(f"{path}[]", was["items"], now.get("items", {}))


class _Requests(_Comparison):
    def limits(self, path, was, now):
        if path in LONGEST_ACCEPTED:
            was = {"maxLength": LONGEST_ACCEPTED[path], **was}
        for key, limit in now.items():
            if key in CEILINGS:
                wide_enough = limit >= was.get(key, inf)
            elif key in FLOORS:
                wide_enough = limit <= was.get(key, -inf)
            elif key == "enum":
                wide_enough = key in was and set(limit) >= set(was[key])
            else:
                wide_enough = limit == was.get(key)
            if not wide_enough:
                yield f"{path} is narrowed by {key}"

    def required(self, path, was, now):
        return [f"{path}.{name} has become required" for name in sorted(now - was)]

    def other_shapes(self, path, olds, news):
        return []


class _Promises(_Comparison):
    def limits(self, path, was, now):
        if set(was.get("enum", [])) != set(now.get("enum", [])):
            yield f"{path} has other values"

    def required(self, path, was, now):
        return [f"{path}.{name} may be missing" for name in sorted(was - now)]

    def other_shapes(self, path, olds, news):
        for now in [] if path in SECOND_SHAPES else news:
            alike = [was for was in olds if was["type"] == now.get("type")]
            if not alike:
                yield f"{path} may be {now.get('type', 'anything')}"
            elif len(news) > len(olds) and all(
                any(self.compare_shapes(path, was, now)) for was in alike
            ):
                yield f"{path} has another shape"
