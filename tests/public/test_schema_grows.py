"""The protocol's schema may only grow."""

import json
from copy import deepcopy

import pytest
from jsonschema import Draft202012Validator
from public.releases import FIRST, RELEASES, ROOT, each_release, frozen_text
from public.schema_growth import broken_promises, broken_requests

SCHEMAS = {commit: json.loads(frozen_text(commit, "protocol.schema.json")) for commit in RELEASES}
TODAY = json.loads((ROOT / "docs/protocol.schema.json").read_text("utf-8"))

TEXT = {"type": "string"}
OTHER = {"type": "object", "properties": {"title": TEXT}, "required": ["title"]}
SUMMARIES = {"type": "array", "items": {"$ref": "#/$defs/Summary"}}


@each_release
def test_every_request_of_the_release_is_still_allowed(commit):
    assert broken_requests(SCHEMAS[commit], TODAY) == []


@each_release
def test_every_field_that_the_release_promised_is_still_promised(commit):
    assert broken_promises(SCHEMAS[commit], TODAY) == []


@each_release
def test_every_type_of_the_release_keeps_its_name(commit):
    assert set(SCHEMAS[commit]["$defs"]) - set(TODAY["$defs"]) == set()


def test_the_released_games_options_and_actions_are_still_allowed():
    """The first release's schema says only that they are objects."""
    every = {"difficulty": "hard", "mode": "turns", "deal": "any", "rounds": 2, "top": 10}
    options = [{}, every, {"seconds": 0}, {"seconds": 2.5}, {"seconds": None}]
    actions = [{"type": word} for word in ("draw", "take", "pass", "impossible")]
    actions += [{"type": "discard", "card": "10H"}, {"type": "answer", "text": "6*4*1*1"}]
    validator = Draft202012Validator({"$ref": "#/$defs/ToHall", "$defs": TODAY["$defs"]})
    for chosen in options:
        validator.validate({"type": "create", "game": "twenty-four", "options": chosen})
        validator.validate({"type": "sit", "game": "twenty-four", "options": chosen})
        validator.validate({"type": "set_options", "options": chosen})
    for action in actions:
        validator.validate({"type": "act", "prompt": 1, "action": action})


def faults_with(path, value):
    """Return the faults found after setting `path` to `value` in a schema. None removes it."""
    changed = deepcopy(SCHEMAS[FIRST])
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    node = changed["$defs"]
    for step in parents:
        node = node[step]
    if value is None:
        del node[last]
    else:
        node[last] = value
    return broken_requests(SCHEMAS[FIRST], changed) + broken_promises(SCHEMAS[FIRST], changed)


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("ToHall/oneOf/2", None, "ping is gone"),
        ("Join/properties/watch", None, "join.watch is gone"),
        ("Join/required", ["type", "room", "watch"], "join.watch has become required"),
        ("Ping/required", ["type", "new"], "ping.new has become required"),
        ("Join/properties/watch", {"type": "boolean"}, "join.watch is no longer null"),
        ("Chat/properties/text/maxLength", 499, "chat.text is narrowed by maxLength"),
        ("Hello/properties/name/maxLength", 24, "hello.name is narrowed by maxLength"),
        ("Salt/properties/commit/maxLength", 63, "salt.commit is narrowed by maxLength"),
        ("Remove/properties/seat/minimum", 0, "remove.seat is narrowed by minimum"),
        ("AddBot/properties/level/enum", ["easy"], "add_bot.level is narrowed by enum"),
        ("Ping/additionalProperties", False, "ping is narrowed by additionalProperties"),
        ("FromHall/oneOf/3", None, "proof is gone"),
        ("Rating/properties/wins", None, "ok.ratings[].wins is gone"),
        ("Bye/required", ["type", "code"], "bye.message may be missing"),
        ("Bye/properties/code", {"anyOf": [TEXT, {"type": "null"}]}, "bye.code may be null"),
        ("State/properties/names/items", OTHER, "state.names[] is no longer string"),
        ("Room/properties/status/enum", ["waiting", "new"], "room.status has other values"),
        (
            "Ok/properties/hall",
            {"anyOf": [{"$ref": "#/$defs/HallInfo"}, OTHER]},
            "ok.hall has another shape",
        ),
        ("Ok/properties/games/items", OTHER, "ok.games[].id is gone"),
    ],
)
def test_a_break_is_caught(path, value, fault):
    assert fault in faults_with(path, value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("Join/properties/new", TEXT),
        ("Chat/properties/text/maxLength", 501),
        ("Salt/properties/commit/maxLength", 64),
        ("Act/properties/action", {"anyOf": [OTHER, OTHER]}),
        ("State/properties/view", {"anyOf": [OTHER, OTHER]}),
        ("Bye/properties/new", TEXT),
        ("Ok/properties/games", {"anyOf": [SUMMARIES, {"type": "array", "items": OTHER}]}),
    ],
)
def test_growth_is_let_through(path, value):
    assert faults_with(path, value) == []
