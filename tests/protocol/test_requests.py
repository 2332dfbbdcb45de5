"""The checks of a request's fields, of names and of text."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.protocol import requests
from cardhall.protocol.deal import derive_seed, hash_secret
from cardhall.protocol.errors import BadRequest
from cardhall.protocol.requests import parse_request
from cardhall.protocol.text import check_name, name_key, parse_room_code, strip_controls

OBEYED = "\x00\x07\t\n\r\x1b\x7f\x85\x9b\u2028\u202a\u202d\u202e\u2066\u2069"


def code_of(check, *arguments):
    with pytest.raises(BadRequest) as refusal:
        check(*arguments)
    return refusal.value.code


def test_unknown_keys_are_ignored_and_nil_is_as_good_as_absent():
    message = {"type": "join", "room": "kqzt", "id": None, "password": None, "colour": [1]}
    assert parse_request(message, True) == requests.Join(room="kqzt")


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"type": 7},
        {"type": "join"},
        {"type": "join", "room": 7},
        {"type": "join", "room": b"KQZT"},
        {"type": "join", "room": "KQZT", "watch": 1},
        {"type": "ping", "id": "1"},
        {"type": "ping", "id": True},
        {"type": "ping", "id": 1.5},
        {"type": "ping", "id": 2**53},
        {"type": "act", "prompt": 1, "action": "draw"},
        {"type": "act", "action": {"type": "draw"}},
        {"type": "add_bot", "level": "godlike"},
        {"type": "hello", "protocol": True, "name": "Ann"},
        {"type": "history", "limit": 0},
        {"type": "history", "limit": 201},
    ],
    ids=str,
)
def test_a_missing_or_mistyped_field_is_a_bad_request(message):
    assert code_of(parse_request, message, True) == "bad_request"


@pytest.mark.parametrize(
    ("message", "field", "limit"),
    [
        ({"type": "chat"}, "text", 500),
        ({"type": "salt", "commit": ""}, "salt", 256),
        ({"type": "hello", "protocol": 1, "name": "Ann"}, "password", 1000),
        ({"type": "create", "game": "24"}, "password", 1000),
        ({"type": "join", "room": "KQZT"}, "password", 1000),
        ({"type": "join"}, "room", 1000),
        ({"type": "sit"}, "game", 1000),
        ({"type": "history"}, "player", 1000),
        ({"type": "history"}, "before", 1000),
        ({"type": "replay"}, "record", 1000),
    ],
)
def test_a_text_may_reach_its_limit_in_characters_and_not_pass_it(message, field, limit):
    assert getattr(parse_request({**message, field: "好" * limit}, True), field) == "好" * limit
    assert code_of(parse_request, {**message, field: "x" * (limit + 1)}, True) == "bad_request"


def test_an_unknown_type_has_its_own_code():
    assert code_of(parse_request, {"type": "dance"}, True) == "unknown_type"


@pytest.mark.parametrize("kind", sorted(requests.REQUESTS.keys() - {"hello", "about"}))
def test_only_about_may_come_before_hello(kind):
    assert code_of(parse_request, {"type": kind}, False) == "hello_first"


def test_another_version_is_told_so_whatever_its_other_fields_are():
    assert code_of(parse_request, {"type": "hello", "protocol": 2}, False) == "wrong_version"


@pytest.mark.parametrize(
    "name", ["A", "x" * 24, "李" * 24, "e\u0301" * 24, "<b>Ann</b>", "مريم", "👩‍👩‍👧", "Ann Lee"]
)
def test_a_name_is_1_to_24_characters_of_any_script_once_trimmed(name):
    assert check_name(f"  {name} ") == name


@pytest.mark.parametrize(
    "name",
    ["", "   ", "\u200b", "x" * 25, "\u0301" * 30_000, *(f"A{each}nn" for each in OBEYED)],
    ids=lambda name: ascii(name[:8]),
)
def test_any_other_name_is_a_bad_name(name):
    assert code_of(check_name, name) == "bad_name"


@pytest.mark.parametrize("twin", ["RENÉ STRAUSS", "rene\u0301  strauß", "Ｒené\u200b Strauss"])
def test_names_that_differ_in_case_spacing_or_form_are_one(twin):
    assert name_key(twin) == name_key("René Strauss") != name_key("Rene Strauss")


def test_text_loses_only_what_a_terminal_would_obey():
    assert strip_controls(f"<b>{OBEYED}你好 👍🏽") == "<b>你好 👍🏽"


@given(st.text(st.characters(exclude_categories=[]), max_size=30))
def test_any_text_is_a_harmless_name_or_is_refused(text):
    try:
        name = check_name(text)
    except BadRequest as refusal:
        assert refusal.code == "bad_name"
    else:
        assert name == strip_controls(name) == check_name(name)


def test_a_room_code_is_read_in_any_case_and_spacing():
    assert parse_room_code(" kq-Ｚt ") == "KQZT"


def test_the_commit_and_the_seed_are_sha_256_in_hex():
    assert hash_secret("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert derive_seed("abc", ["1", "", "é"]) == sha256(b"abc1\xc3\xa9").hexdigest()
