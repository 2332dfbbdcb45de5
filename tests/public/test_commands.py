"""The commands and their flags may only grow."""

import json
import subprocess
import sys
from math import inf
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released/commands.json").read_text("utf-8"))


def breaks(released, today):
    """The flags and arguments with which a command line that worked may not any more."""
    commands = {flag.split()[0] for flag in released}
    for flag, now in today.items():
        if flag not in released and flag.split()[0] in commands and now.get("required"):
            yield flag
    for flag, was in released.items():
        if flag not in today or not still_takes(was, today[flag]):
            yield flag


def still_takes(was, now):
    return (
        all(now.get(fact) == was.get(fact) for fact in ("takes", "default", "repeats"))
        and (was.get("required") or not now.get("required"))
        and ("envvar" not in was or now.get("envvar") == was["envvar"])
        and now.get("min", -inf) <= was.get("min", -inf)
        and now.get("max", inf) >= was.get("max", inf)
        and set(now.get("choices", [])) >= set(was.get("choices", []))
    )


def test_every_released_flag_takes_what_it_took():
    printed = subprocess.check_output([sys.executable, "-P", HERE / "describe_commands.py"])
    assert list(breaks(RELEASED, json.loads(printed))) == []


@pytest.mark.parametrize(
    ("flag", "change"),
    [
        ("serve --port", {"default": 2425}),
        ("serve --password", {"envvar": None}),
        ("serve --no-chat", {"takes": "text"}),
        ("play --bots", {"max": 2}),
        ("play --name", {"repeats": None}),
        ("play --level", {"choices": ["easy", "normal"]}),
        ("play #1", {"required": True}),
        ("play --colour", {"required": True}),
    ],
)
def test_a_changed_flag_is_caught(flag, change):
    today = RELEASED | {flag: RELEASED.get(flag, {}) | change}
    assert list(breaks(RELEASED, today)) == [flag]


def test_a_lost_flag_is_caught_and_a_new_one_is_not():
    today = RELEASED | {"play --colour": {"takes": "text"}, "teach #1": {"required": True}}
    del today["join --watch"]
    assert list(breaks(RELEASED, today)) == ["join --watch"]


def test_the_environment_gives_a_password_and_a_home(programs, home, monkeypatch):
    """That CARDHALL_NO_DISCOVERY is heeded shows in transcripts/find.txt."""
    monkeypatch.setenv("CARDHALL_PASSWORD", "open sesame")
    guest = programs.client(programs.serve())
    assert guest.refused("hello", protocol=1, name="Ann") == "wrong_password"
    guest.hello("Ann", password="open sesame")
    assert (home / "hall/cardhall.db").exists()
