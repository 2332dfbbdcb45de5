"""Clients that misbehave on real sockets get their code, and nobody else notices."""

import re
import select
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from support.clients import frame, seat_together

PINGS = frame({"type": "ping", "id": 0}) * 1000
# cardhall, but with a shorter wait for a hello. test_limits.py checks the real one.
IMPATIENT = """
import runpy
from cardhall.protocol import limits
limits.HELLO_SECONDS = 4
runpy.run_module("cardhall.cli", run_name="__main__")
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def raw(body):
    return len(body).to_bytes(4) + body


def never_reads(client, hall):
    client.hello("Deaf")
    seat_together([client], "24")
    client.socket.sendall(PINGS * 40)
    hall.wait_for("too_slow")
    return client.farewell()


def never_says_hello(client, hall):
    return client.farewell()


def sends_a_byte_a_second(client, hall):
    for byte in frame({"type": "hello", "protocol": 1, "name": "Slow"}):
        client.socket.sendall(bytes([byte]))
        if select.select([client.socket], [], [], 1)[0]:
            break
    return client.farewell()


def floods(client, hall):
    client.hello("Flood")
    for _ in range(10):
        client.socket.sendall(PINGS)
        client.ask("ping")
    assert sum(reply["id"] == 0 for reply in client.heard) == 10_000
    (code,) = {error["code"] for error in client.all("error")}
    return code


def sends(data):
    def misbehave(client, hall):
        client.socket.sendall(data)
        return client.farewell()

    return misbehave


BAD = [
    (never_reads, "too_slow"),
    (never_says_hello, "no_hello"),
    (sends_a_byte_a_second, "no_hello"),
    (floods, "rate_limited"),
    (sends(b"\xff\xff\xff\xff"), "too_large"),
    (sends(b"\xff\xff\xff\xff" + bytes(40_000_000)), "too_large"),
    (sends(b"SSH-2.0-OpenSSH\r\n"), "too_large"),
    (sends(raw(b"\x81\xa1k" * 10_000 + b"\xc0")), "bad_frame"),
    (sends(raw(b"\xdc\xff\x00" * 21_800)), "bad_frame"),
    (sends(raw(b"")), "bad_frame"),
]


def play_on(players, enough):
    """Play at a person's pace or better, with nothing refused, and count the moves."""
    moves = 0
    while not enough.wait(0.05):
        if players[0].state["result"]:
            players[0].ok("start")
        else:
            assert next(p for p in players if p.state["prompt"]).move()["type"] == "ok"
            moves += 1
        for player in players:
            player.ok("ping")
    return moves


def peak_kib(hall):
    status = Path(f"/proc/{hall.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def open_files(hall):
    return len(list(Path(f"/proc/{hall.process.pid}/fd").iterdir()))


def few_files(number):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (number, number))}


@pytest.mark.long
@linux_only
def test_each_bad_client_gets_its_code_beside_a_table_that_plays_on(programs, monkeypatch):
    monkeypatch.setattr("support.programs.CARDHALL", [sys.executable, "-P", "-c", IMPATIENT])
    hall, enough = programs.serve(), Event()
    players = [programs.client(hall, name) for name in ("Ann", "Bob")]
    seat_together(players)
    players[1].ok("ping")
    before = peak_kib(hall)
    clients = [programs.client(hall) for _ in BAD]
    with ThreadPoolExecutor(len(BAD) + 1) as pool:
        table = pool.submit(play_on, players, enough)
        try:
            codes = list(pool.map(lambda bad, client: bad[0](client, hall), BAD, clients))
        finally:
            enough.set()
    assert codes == [code for _, code in BAD]
    assert table.result() > 20
    print(f"{table.result()} moves; peak memory {before} KiB, then {peak_kib(hall)} KiB")
    assert peak_kib(hall) - before < 16 * 1024
    assert programs.client(hall, "Deaf", token=clients[0].token).room["status"] == "playing"
    assert "Traceback" not in hall.output


def test_a_client_that_stops_sending_is_still_sent_its_replies(programs):
    client = programs.client(programs.serve(), "Ann")
    client.socket.sendall(PINGS * 3)
    client.socket.shutdown(socket.SHUT_WR)
    with pytest.raises(ConnectionError):
        client.until(lambda: False)
    assert sum(reply["id"] == 0 for reply in client.heard) == 3000


@pytest.mark.long
@linux_only
def test_clients_that_hang_up_without_reading_cannot_pile_up(programs):
    hall = programs.serve(**few_files(128))
    ann = programs.client(hall, "Ann")
    before = open_files(hall)
    for number in range(6):
        client = programs.client(hall, f"Half{number}")
        client.socket.sendall(PINGS * 7)
        client.socket.shutdown(socket.SHUT_WR)
        hall.wait_for(f"'Half{number}' has gone")
    ann.ok("ping"), ann.ok("ping")
    assert open_files(hall) - before <= 2


@linux_only
@pytest.mark.long
def test_a_hall_short_of_files_says_that_it_is_full_and_plays_on(programs):
    hall = programs.serve(**few_files(64))
    inside = [programs.client(hall, f"P{number}") for number in range(15)]
    assert [programs.client(hall).farewell() for _ in range(80)] == ["hall_full"] * 80
    seat_together(inside[:2])
    assert inside[0].move()["type"] == "ok"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_a_hall_that_is_closed_says_goodbye_and_keeps_its_games(programs):
    hall = programs.serve()
    ann = programs.client(hall, "Ann")
    seat_together([ann], "24")
    ann.act("draw")
    hall.process.terminate()
    assert ann.farewell() == "shutdown"
    assert hall.finish() == 0
    assert programs.client(programs.serve(), "Ann", token=ann.token).view == ann.view
