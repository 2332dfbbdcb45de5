"""A mistake gets one sentence, a non-zero exit and no traceback, and the hall goes on."""

import socket
from contextlib import suppress
from threading import Thread

import pytest

from cardhall.client.net import handshake
from support.clients import seat_together


def error_line(commands, *arguments):
    run = commands.run(*arguments)
    assert run.returncode not in (0, 130), run.stdout
    (line,) = run.stderr.splitlines()
    assert "fault" not in line
    return line


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("play poker", "no such game"),
        ("play 24 --difficulty brutal --name A", "easy, medium or hard"),
        ("play quick-match --mode turns", "no option '--mode'"),
        ("play quick-match --bots 0", "2 to 4 players"),
        ("play 24 --bots 8", "1 to 8 players"),
        ("play hearts --bots 1", "a table of 4, not 2"),
        ("play 24 --name A --name a", "name of their own"),
        ("play 24 --name A --name B --mode race", "must be turns"),
        ("play 24 --top 10 --rounds 11", "10 rounds"),
        (f"play --name {'x' * 25}", "1 to 24 characters"),
        ("solve 1 2 3", "four cards"),
        ("solve 1 2 3 14", "'14' is no card"),
        ("join a:b", "is no address"),
        ("bot 127.0.0.1", "--room CODE"),
        ("history --since soon", "write it like"),
        ("replay 7", "No game that has ended"),
        ("serve --bind 127.0.0.1 --port 0 --grace nan", "not a number"),
        ("--name Ann play", "after play"),
        ("jion", "No such command"),
    ],
)
def test_on_the_command_line(commands, typed, told):
    assert told in error_line(commands, *typed.split())


def test_at_a_hall_whose_table_goes_on(commands):
    hall = commands.serve()
    players = [commands.client(hall, name) for name in ("Ann", "Bob", "Cy", "Di")]
    code = seat_together(players, start=False)
    serve = ("serve", "--bind", "127.0.0.1", "--port", hall.port)
    assert f"Port {hall.port} is in use" in error_line(commands, *serve)
    assert "no room 'NOPE'" in error_line(commands, "join", hall.address, "--room", "NOPE")
    assert "is full" in error_line(commands, "bot", hall.address, "--room", code)
    assert "another game" in error_line(
        commands, "bot", hall.address, "--room", code, "--game", "24"
    )
    assert "another name" in error_line(commands, "join", hall.address, "--name", "ANN")
    missing = ("--game", "24", "--strategy", "missing.py:choose")
    assert "missing.py" in error_line(commands, "bot", hall.address, *missing)
    players[0].ok("start")
    assert players[0].act("draw")["type"] == "ok"


def test_a_missing_password_names_its_flag(commands):
    told = error_line(commands, "history", "--hall", commands.serve(password="x").address)
    assert "This hall needs a password: give a hall's with --password" in told


def test_no_hall_at_the_address(commands):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "no hall at" in error_line(commands, "join", address)
        assert "no hall at" in error_line(commands, "history", "--hall", address)


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b"", b"\0\0\0\1\xc1"])
def test_something_else_on_that_port(commands, reply):
    with socket.create_server(("127.0.0.1", 0)) as other:

        def answer():
            for _ in ("encrypted", "unencrypted"):
                with suppress(OSError), other.accept()[0] as connection:
                    connection.recv(100)
                    connection.sendall(reply)

        Thread(target=answer, daemon=True).start()
        address = f"127.0.0.1:{other.getsockname()[1]}"
        assert "is not a hall" in error_line(commands, "join", address)


def test_something_on_that_port_that_never_answers(commands, monkeypatch):
    monkeypatch.setattr(handshake, "CONNECT_TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"127.0.0.1:{other.getsockname()[1]}"
        assert "is not a hall" in error_line(commands, "join", address)
