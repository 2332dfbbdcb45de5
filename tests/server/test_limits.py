"""The limits of the protocol, each at its edge, and the keeping of secrets."""

import re
import unicodedata
from pathlib import Path

import pytest

from cardhall.protocol import limits
from cardhall.protocol.requests import REQUESTS
from cardhall.protocol.text import MAX_NAME_CODE_POINTS
from support.clients import play_out, seat_together


def codes(client, times, kind, **fields):
    return [client.ask(kind, **fields).get("code") for _ in range(times)]


def test_a_good_hello_must_come_in_ten_seconds(hall):
    late = hall.connect()
    hall.wait(9)
    assert late.refused("hello", protocol=1, name="") == "bad_name"
    hall.wait(2)
    assert (late.heard[-1]["code"], late.closed) == ("no_hello", True)


def test_requests_come_in_bursts_of_200_and_then_100_a_second(hall):
    ann = hall.player("Ann")
    hall.wait(60)
    assert codes(ann, 201, "ping") == [None] * 200 + ["rate_limited"]
    hall.wait(1)
    assert codes(ann, 101, "nonsense") == ["unknown_type"] * 100 + ["rate_limited"]


def test_accepted_moves_and_what_starts_a_game_are_never_limited(hall):
    ann, _ = players = hall.table(start=False)
    for player in players:
        assert codes(player, 200, "ping")[-1] == "rate_limited"
        player.ok("salt", commit=player.room["commit"], salt="pepper")
    ann.ok("start")
    assert ann.act("take")["code"] == "rate_limited"
    play_out(players)


def test_chat_comes_five_a_second(hall):
    ann, bob = hall.table()
    assert codes(ann, 6, "chat", text="hi") == [None] * 5 + ["rate_limited"]
    hall.wait(1)
    ann.ok("chat", text="hi")
    assert len(bob.all("chat")) == 6


def test_an_address_other_than_loopback_has_2000_connections(hall):
    assert not any(hall.connect("127.0.0.1").closed for _ in range(2100))
    *inside, extra = [hall.connect("10.0.0.1") for _ in range(2001)]
    assert not any(client.closed for client in inside)
    assert extra.heard[-1]["code"] == "hall_full"
    inside[0].drop()
    assert not hall.connect("10.0.0.1").closed


def test_a_hall_has_20000_connections(hall):
    assert not any(hall.connect().closed for _ in range(20_000))
    assert hall.connect().heard[-1]["code"] == "hall_full"


def test_a_room_has_100_watchers(hall):
    code = hall.table()[0].room["room"]
    replies = [hall.player(f"Eye{n}").ask("join", room=code, watch=True) for n in range(101)]
    assert [reply.get("code") for reply in replies] == [None] * 100 + ["room_full"]


def test_tokens_and_passwords_are_neither_stored_nor_logged_and_chat_is_not_logged(hall, caplog):
    caplog.set_level("DEBUG")
    hall.restart(password="hall-secret")
    ann, bob = players = [hall.player(name, password="hall-secret") for name in ("Ann", "Bob")]
    code = ann.ok("create", game="quick-match", password="room-secret")["room"]
    bob.refused("join", room=code, password="near-secret")
    bob.ok("join", room=code, password="room-secret")
    ann.ok("start")
    ann.ok("chat", text="my news")
    play_out(players)
    kept = b"".join(file.read_bytes() for file in hall.folder.iterdir()) + caplog.text.encode()
    assert b"Ann" in kept
    assert "my news" not in caplog.text
    assert b"my news".hex() not in "".join(hall.journal.db.iterdump()).lower()
    assert not [word for word in ("-secret", ann.token, bob.token) if word.encode() in kept]


def test_nobody_is_sent_the_secret_of_a_deal_before_its_end(hall):
    players = [hall.player(name) for name in ("Ann", "Bob")]
    seat_together(players)
    play_out(players)
    heard = players[0].heard
    end = next(n for n, message in enumerate(heard) if message.get("result"))
    assert players[0].last("proof")["secret"] not in repr(heard[:end])


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73"])
@pytest.mark.parametrize("length", [400, 10_000])
def test_no_text_of_any_request_is_normalised_before_it_is_bounded(
    hall, monkeypatch, marks, length
):
    """That takes quadratic time."""
    lengths, normalize, text = [0], unicodedata.normalize, marks * length
    ann, _ = hall.table()
    (cy,), eye = hall.table("Cy", "24"), hall.player("Eye")
    (di,) = hall.table("Di", "24", start=False)
    ann.act("draw"), cy.act("draw")
    plain = {"protocol": 1, "name": "N", "game": "24", "room": "R", "commit": "", "salt": ""}
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    for kind, request in REQUESTS.items():
        for field in {*request.__struct_fields__} - {"id"}:
            for client in (hall.connect(), eye, ann):
                if kind not in ("leave", "chat"):
                    assert client.ask(kind, **{**plain, field: text}).get("code") != "internal"
            eye.ask("leave")
    assert ann.act("discard", card=text)["code"] == "illegal_move"
    assert cy.act("answer", text=text)["code"] == "wrong_answer"
    for options in ({"mode": text}, {text: 1}):
        assert di.refused("set_options", options=options) == "bad_option"
    assert 0 < max(lengths) <= 300


def test_the_manual_gives_every_limit_as_the_code_has_it():
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
    table = manual.partition("## Limits")[2].partition("###")[0]
    written = [
        int(number.replace(",", ""))
        for row in table.splitlines()
        if row.startswith("|")
        for number in re.findall(r"\d[\d,]*\d|\d", row.split("|")[2])
    ]
    kib, mib = 1024, 1024 * 1024
    assert written == [
        *(limits.MAX_REQUEST_BYTES / kib, limits.MAX_CONTAINERS, limits.MAX_REPLY_BYTES / mib),
        *(1, limits.MAX_NAME_LENGTH, MAX_NAME_CODE_POINTS, limits.MAX_CHAT_LENGTH),
        *(
            limits.MAX_SALT_LENGTH,
            limits.MAX_TEXT_LENGTH,
            limits.MAX_RECORDS_LISTED,
            limits.HELLO_TIMEOUT_SECONDS,
        ),
        *(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST, limits.CHATS_PER_SECOND),
        *(
            limits.WRONG_PASSWORD_BURST,
            limits.WRONG_PASSWORDS_PER_MINUTE,
            limits.MAX_UNREAD_BYTES / mib,
        ),
        *(limits.MAX_CONNECTIONS, limits.MAX_CONNECTIONS_PER_ADDRESS),
        *(limits.MAX_ROOMS, limits.MAX_EMPTY_ROOMS_PER_ADDRESS, limits.STORED_BYTES_PER_HOUR / mib),
        *(
            limits.MAX_WATCHERS,
            limits.MAX_BARRED,
            limits.SEAT_HOLD_SECONDS / 60,
            limits.MAX_WAITING_SECONDS,
        ),
        limits.MAX_PAUSED_SECONDS / 3600,
        *(limits.MAX_WRONG_ANSWERS, limits.MAX_WRONG_ANSWERS_OVER_BUDGET, limits.MAX_REPLAY_STEPS),
        limits.MAX_MATCH_WINS,
        limits.MAX_HEAD_START_SECONDS,
        limits.MAX_TALLY_ROWS,
    ]
    assert f"joinable ones first, {limits.MAX_ROOMS_LISTED} at most" in manual
    ping, timeout = limits.PING_INTERVAL_SECONDS, limits.HEARTBEAT_TIMEOUT_SECONDS
    assert f"every {ping} s; both sides then hang up after {timeout} s" in manual
