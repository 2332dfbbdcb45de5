"""The commands and their flags may only grow."""

import json
import subprocess
import sys
from math import inf

import pytest
from public.releases import HERE, RELEASES, each_release, frozen_text

FLAGS = {commit: json.loads(frozen_text(commit, "commands.json")) for commit in RELEASES}


def broken_flags(released, today):
    """Yield each flag or argument whose change could break a released command line."""
    commands = {flag.split()[0] for flag in released}
    for flag, after in today.items():
        if flag not in released and flag.split()[0] in commands and after.get("required"):
            yield flag
    for flag, before in released.items():
        if flag not in today or not accepts_as_much(before, today[flag]):
            yield flag


def accepts_as_much(before, after):
    return (
        all(after.get(fact) == before.get(fact) for fact in ("takes", "default", "repeats"))
        and (before.get("required") or not after.get("required"))
        and ("envvar" not in before or after.get("envvar") == before["envvar"])
        and after.get("min", -inf) <= before.get("min", -inf)
        and after.get("max", inf) >= before.get("max", inf)
        and set(after.get("choices", [])) >= set(before.get("choices", []))
    )


def test_every_released_flag_takes_what_it_took():
    printed = subprocess.check_output([sys.executable, "-P", HERE / "describe_commands.py"])
    today = json.loads(printed)
    broken = [(commit, flag) for commit in RELEASES for flag in broken_flags(FLAGS[commit], today)]
    assert broken == []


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
@each_release
def test_a_changed_flag_is_caught(commit, flag, change):
    released = FLAGS[commit]
    today = released | {flag: released.get(flag, {}) | change}
    assert list(broken_flags(released, today)) == [flag]


@each_release
def test_a_lost_flag_is_caught_and_a_new_one_is_not(commit):
    released = FLAGS[commit]
    today = released | {"play --colour": {"takes": "text"}, "teach #1": {"required": True}}
    del today["join --watch"]
    assert list(broken_flags(released, today)) == ["join --watch"]


def test_the_environment_gives_a_password_and_a_home(programs, home, monkeypatch):
    """CARDHALL_NO_DISCOVERY is checked by transcripts/find.txt."""
    monkeypatch.setenv("CARDHALL_PASSWORD", "open sesame")
    guest = programs.client(programs.serve())
    assert guest.refused("hello", protocol=1, name="Ann") == "wrong_password"
    guest.hello("Ann", password="open sesame")
    assert (home / "hall/cardhall.db").exists()
