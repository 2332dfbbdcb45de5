"""A connection that is refused, or that fails, costs the other tables nothing."""

import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.clients import seat_together
from support.programs import PATIENCE, eventually

REQUEST = b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


def allow_300_files():
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (300, 300))


def load_page(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as browser:
        browser.sendall(REQUEST)
        return browser.makefile("rb").read()


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the hall's files in /proc")
def test_a_full_hall_tells_a_browser_so_and_loses_no_reply(programs):
    hall = programs.serve(preexec_fn=allow_300_files)
    files = Path(f"/proc/{hall.process.pid}/fd")
    guests = [programs.client(hall, f"Guest {number}") for number in range(20)]
    before = len([*files.iterdir()])
    with ExitStack() as crowd:
        for _ in range(260):
            crowd.enter_context(socket.create_connection(("127.0.0.1", hall.port)))
        for _ in range(20):
            for guest in guests:
                guest.send({"type": "ping", "id": 0})
            page = load_page(hall.port)
            assert page.startswith(b"HTTP/1.1 503") and b"<h1>The hall is full" in page
        for guest in guests:
            guest.ok("about")
            assert sum(message.get("id") == 0 for message in guest.heard) == 20
    eventually(lambda: len([*files.iterdir()]) <= before)
    assert "Traceback" not in hall.output


def fail(*_):
    raise RuntimeError("this connection is broken")


def test_a_connection_that_cannot_be_written_to_is_dropped_alone(hall):
    ann, bob, cat = table = [hall.player(name) for name in ("Ann", "Bob", "Cat")]
    seat_together(table)
    ann.link.write = fail
    bob.ok("chat", text="hello")
    assert cat.last("chat")["text"] == "hello"
    assert ann.closed
    assert [seat["connected"] for seat in cat.last("room")["seats"]] == [False, True, True]


def test_a_connection_that_cannot_be_closed_does_not_keep_others_open(hall):
    silent = [hall.connect() for _ in range(3)]
    for guest in silent:
        guest.link.close = fail
    hall.wait(60)
    assert [(guest.closed, guest.heard[-1]["code"]) for guest in silent] == [(True, "no_hello")] * 3
