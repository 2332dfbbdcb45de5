"""Whatever well-framed messages come, the hall answers each one by the protocol."""

from types import SimpleNamespace

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.protocol.errors import BadRequest
from cardhall.protocol.requests import REQUESTS, is_request_id, parse_request
from cardhall.server.meets import registry
from support.clients import check_message
from support.local_hall import scratch_hall

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text()
    | st.binary(max_size=3)
    | st.sampled_from([msgpack.ExtType(1, b"x"), msgpack.Timestamp(1)]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.text(max_size=4) | st.binary(max_size=1), inner, max_size=2)
    ),
    max_leaves=3,
)


def mostly(*values):
    """Values near the truth get further into the hall than junk does."""
    return st.integers(0, 7).flatmap(lambda n: JUNK if n == 7 else st.sampled_from(values))


def maps(**fields):
    return st.fixed_dictionaries({}, optional=fields)


# Text in capitals stands for something that is known only once the hall runs.
FIELDS = {
    "id": mostly(1, 0, -5, 2**53 - 1, None),
    "protocol": mostly(1),
    "name": mostly("Eve", "ann", " "),
    "token": mostly("TOKEN", "forged", None),
    "password": mostly(None, "", "sesame"),
    "game": mostly("24", "quick-match", "hearts", "chess"),
    "options": maps(seconds=mostly(0, 1e-9, 3600, -1), rounds=mostly(1, 14), top=mostly(10)),
    "room": mostly("PLAYING", "RACING", "WAITING", "MEET", "AAAA", None),
    "meet": mostly("MEET", "MEET", "AAAA", "9" * 15, None),
    "host_key": mostly(None, None, None, "forged"),
    "as": mostly(None, "Gus", "."),
    "format": mostly("lesson", "tournament"),
    "title": mostly(None, "Monday", "\x1b[2J"),
    "class": mostly(None, "5b", " "),
    "roster": mostly(None, ["Gus", "gus", ","], []),
    "pace": mostly(None, "together"),
    "minutes": mostly(None, 1e-9, float("nan")),
    "table": mostly(None, None, 3),
    "games": mostly(None, None, 1),
    "do": mostly("start", "pause", "next", "end", "add", "merge", "move", "retire"),
    "seats": mostly(None, 1, 2, 5, 9),
    "seat": mostly(None, 0, 1, 2, -1),
    "watcher": mostly(None, None, "Gus", "hal"),
    "data": st.sampled_from(["QW5u", "UEsDBA==", "é", ""]),
    "more": st.booleans(),
    "kind": st.sampled_from(["xlsx", "csv"]),
    "rows": st.sampled_from(["hands", "lessons", "teeth", None]),
    "offset": mostly(None, 0, 1, 50, -1),
    "can": mostly(None, ["switch"], []),
    "language": mostly(None, "en", "Klingon"),
    "date": mostly(None, "2027-01-15", "today", "0001-01-01"),
    "level": mostly("easy", "expert", 1, None),
    "commit": mostly("COMMIT", ""),
    "salt": mostly("pepper", ""),
    "prompt": mostly("PROMPT", "PROMPT", "PROMPT", 1, None),
    "action": st.fixed_dictionaries(
        {
            "type": mostly("draw", "pass", "answer", "take", "discard", "impossible"),
            "card": mostly("AS", "7h"),
            "text": mostly("1+2+3+4", "1/0", "(("),
        }
    ),
    "text": mostly("hi", "\x1b[2J", ""),
    "since": mostly(None, 0, float("nan"), float("inf")),
    "player": mostly(None, "ann", "\0", "PLAYER", "PLAYER"),
    "before": mostly(None, "1", "9" * 30),
    "limit": mostly(None, 1, 200),
    "record": mostly(None, "1", "AAAA-1", "٣"),
    "games_played": mostly(None, 0, 1, -1),
    "stage": mostly(None, 0, 1, 99),
    "step": mostly(None, 0, 1, 2),
    "use": mostly(None, "127.0.0.1", "nowhere"),
    "device": mostly(None, "tablet", ""),
    "move_code": mostly(None, None, None, "123456"),
    "claim": mostly(None, None, None, True, "1"),
    "hands": mostly(None, None, [[1, 2, 3, 4], None], [[1, 1, 1, 1]], [[0]], ["3 3 8 8, q"], []),
    "levels": mostly(None, None, [{"options": {"stars": 1}}, {"hands": [[3, 3, 8, 8]]}], []),
    "again": mostly(None, None, "", "MEET"),
    "columns": mostly(None, ["given", "family"], [None], []),
    "encoding": mostly(None, "cp1252", "rot13"),
    "preview": mostly(None, {}),
    "name_parts": mostly([["Gus", "Lee"]], None, [["", ""]], []),
    "apart": mostly(None, [1]),
    "pupil_id": mostly(None, 1, 2, -1),
    "into": mostly(None, 1, 2),
    "given": mostly(None, "Gus", " "),
    "family": mostly(None, "Lee", ""),
    "match": mostly(None, 0, 2, 21),
    "head_starts": mostly(None, None, {"Fay": 5}, {"Nobody": 5}, {"Fay": -1}),
    "lines": mostly([], ["1+2", "undo"], ["8/3", "((", "1/0"]),
} | dict.fromkeys(
    [
        "bot",
        "heartbeat",
        "hold",
        "follow",
        "watch",
        "ordinary",
        "symbols",
        "rotate",
        "views",
        "address",
        "confirm",
        "on",
        "hints",
        "public",
        "everyone",
        "own",
        "cancel",
        "remembered",
        "save",
        "warn",
    ],
    mostly(None, True, False),
)
MESSAGES = st.one_of(
    *(
        st.fixed_dictionaries(
            {"type": st.just(name), **{key: FIELDS[key] for key in kind.__struct_encode_fields__}}
        )
        for name, kind in [*REQUESTS.items(), *[("act", REQUESTS["act"])] * 4]
    ),
    maps(type=mostly(*REQUESTS), id=JUNK),
    st.dictionaries(st.text() | st.binary(), JUNK, max_size=2),
)


@settings(max_examples=400)
@given(MESSAGES, st.booleans())
def test_any_message_is_a_request_or_gets_the_checks_own_refusal(message, greeted):
    try:
        assert type(parse_request(message, greeted)) is REQUESTS[message["type"]]
    except BadRequest as refusal:
        assert refusal.code in ("bad_request", "unknown_type", "hello_first", "wrong_version")


def everything_in(hall):
    rooms = [
        (
            room.info(),
            [seat.salt for seat in room.seats],
            room.dealer and (room.dealer.table.moves(), room.dealer.table.prompts),
        )
        for room in hall.hall.lobby.rooms.values()
    ]
    players = hall.hall.lobby.services.players.by_id.values()
    stored = [
        hall.journal.db.execute(f"SELECT count(*) FROM {table}").fetchone()
        for table in ("players", "running", "log", "games")
    ]
    return rooms, [(who.id, who.name, who.link, who.room, who.seat) for who in players], stored


@pytest.fixture
def same_lesson(monkeypatch):
    """Opening a lesson solves its hands, and the solver remembers those that it has met."""
    monkeypatch.setattr(registry, "secrets", SimpleNamespace(token_hex=lambda _: "one lesson"))


@pytest.mark.usefixtures("same_lesson")
@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 7), MESSAGES), min_size=15, max_size=30))
def test_any_message_gets_one_valid_reply_and_a_refused_one_changes_nothing(script):
    with scratch_hall() as hall:
        playing = hall.table("Ann Bob")
        racing = hall.table("Cat Dan", "24", rounds=1)
        waiting = hall.table("Fay", start=False)
        assert [racer.act("draw")["type"] for racer in racing] == ["ok", "ok"]
        clients = [*playing, *racing, *waiting, hall.player("Gus"), hall.host("Hal")]
        meet = clients[-1].ok("open_meet", format="lesson", game="24")["meet"]
        clients.append(hall.connect())
        for who, message in script:
            client = clients[who]
            if client.closed:
                client = clients[who] = hall.connect()
            known = {
                "TOKEN": playing[0].token,
                "PLAYING": playing[0].room["room"],
                "RACING": racing[0].room["room"],
                "WAITING": waiting[0].room["room"],
                "MEET": meet,
                "PLAYER": playing[1].id,
                "COMMIT": client.room and client.room["commit"],
                "PROMPT": client.state and client.state["prompt"],
            }
            message = {k: known.get(v, v) if isinstance(v, str) else v for k, v in message.items()}
            before, seen = everything_in(hall), [len(each.heard) for each in clients]
            client.send(message)
            hall.wait(0)
            heard = [each.heard[start:] for each, start in zip(clients, seen, strict=True)]
            for each in (each for messages in heard for each in messages):
                check_message(each)
                assert each.get("code") not in ("internal", "failed")
            replies = [each for each in heard[who] if each["type"] in ("ok", "error")]
            if is_request_id(message.get("id")):
                assert [reply["id"] for reply in replies] == [message["id"]]
                assert heard[who][-1] is replies[0]
            else:
                assert [reply["type"] for reply in replies] in ([], ["error"])
            if replies and replies[0]["type"] == "error":
                assert everything_in(hall) == before
                assert sum(map(len, heard)) == 1
                assert not client.closed
