"""A hall on Windows, with guests on Linux."""

import asyncio
import shutil
import socket
import struct
import urllib.request
from contextlib import AsyncExitStack

import openpyxl
import pytest

from support.clients import seat_together
from support.doors import DOORS, guest
from support.meets import CAN
from support.programs import eventually
from support.ssh import SshHall
from support.wine import PATIENCE

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore")]

HOST = ["host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann"]


def with_port(host):
    host.port = int(host.wait_for(r"Guests type:  cardhall join 127\.0\.0\.1:(\d+)")[1])
    return host


async def test_guests_come_by_every_door_with_a_password_that_windows_would_expand(windows):
    hall = windows.serve("--password", "pa$$word")
    for door in DOORS:
        async with guest(door, hall.port) as ann:
            assert (await ann.hello(f"李 {door}", password="pa$word"))["type"] != "ok"
        async with guest(door, hall.port) as ann:
            assert (await ann.hello(f"李 {door}", password="pa$$word"))["type"] == "ok"
    hall.wait_for(r"\\u674e web")


def test_connections_that_are_reset_at_once_do_not_stop_the_listening(windows, programs):
    hall = windows.serve()
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", hall.port)) as hasty:
            hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert programs.client(hall, "Ann").ok("rooms")["rooms"] == []


def test_the_page_has_its_types_whatever_the_registry_says(windows):
    port = windows.serve().port
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for path, kind in {
        "": "text/html",
        "static/main.js": "text/javascript",
        "static/games/quick-match/table.css": "text/css",
        "qr.svg": "image/svg+xml",
    }.items():
        with browser.open(f"http://127.0.0.1:{port}/{path}") as response:
            assert response.headers.get_content_type() == kind


def test_bots_on_both_systems_finish_a_game_at_an_encrypted_hall(windows, programs):
    hall = windows.serve("--encrypted-only")
    line = ["bot", hall.address, "--game=quick-match", "--seats=2", "--games=1"]
    bots = [programs.start(*line, "--name=Tux"), windows.start(*line, "--name=Win")]
    assert [bot.finish() for bot in bots] == [0, 0], [bot.output for bot in bots]
    assert "Tux" in windows.run("history").stdout


async def test_forty_ssh_guests_are_all_answered(windows):
    asyncssh = pytest.importorskip("asyncssh")
    hall = windows.serve("--ssh-port", 0)
    port = int(hall.wait_for(r"ssh -p (\d+)")[1])
    alone = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    screens = []
    async with AsyncExitStack() as lines:
        for number in range(40):
            dial = asyncssh.connect(
                "127.0.0.1", port, username=f"Pupil{number}", password="", **alone
            )
            line = await lines.enter_async_context(dial)
            screens.append(await line.create_process(term_type="xterm", term_size=(80, 24)))
            await asyncio.wait_for(screens[-1].stdout.readuntil("Leaderboard"), PATIENCE)
        for screen in screens:
            screen.stdin.write("\r")
        for screen in screens:
            await asyncio.wait_for(screen.stdout.readuntil("24 Points"), PATIENCE)


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_openssh_gets_a_screen(windows, tmp_path):
    SshHall(windows, tmp_path).guest("Ann", key="ann").wait_for("Play now")


def test_the_host_plays_in_a_child_that_ends_with_the_hall(windows, programs):
    ann = with_port(windows.start(*HOST))
    bob = programs.client(ann, "Bob")
    ann.type(f"join {seat_together([bob], start=False)}", "say ¡año 🙂!")
    bob.until(lambda: bob.last("chat"))
    assert bob.last("chat")["text"] == "¡año 🙂!"
    assert any("cardhall.launch.processes" in command for command in windows.running().values())
    bob.ok("leave")
    ann.type("quit")
    assert ann.finish() == 0, ann.output
    eventually(lambda: not windows.running())


def test_a_killed_hall_leaves_no_process_and_comes_back_with_its_game(windows, programs):
    ann = with_port(windows.start(*HOST, "--ssh-port", 0))
    bob, cy = programs.client(ann, "Bob"), programs.client(ann, "Cy")
    seat_together([bob, cy])
    assert bob.act("draw")["type"] == "ok"
    assert windows.run("serve", "--bind=127.0.0.1", "--port=0").returncode == 1
    windows.kill_hall()
    eventually(lambda: not windows.running())
    again = programs.client(windows.serve(port=ann.port), "Bob", token=bob.token)
    again.until(lambda: again.state)
    assert again.view["hand"] == bob.view["hand"]


def test_a_lesson_from_a_class_list_to_the_marks(windows, programs):
    roster = "Name;Vorname\r\nKim;Ann\r\nMüller;Zoë\r\n"
    (windows.folder / "5 b.csv").write_bytes(roster.encode("cp1252"))
    flags = ["--bind", "127.0.0.1", "--port", 0, "--roster", "5 b.csv", "--rounds", 2]
    teacher = with_port(windows.start("lesson", *flags))
    zoe = programs.client(teacher, "Zoë Müller", can=CAN)
    zoe.ok("join", room=teacher.wait_for(r"The code is (\w+)")[1])
    teacher.type("start")
    zoe.until(lambda: zoe.state and zoe.state["prompt"] is not None)
    zoe.act("draw")
    assert zoe.answer()["type"] == "ok"
    teacher.type("quit", "end")
    assert teacher.finish() == 0, teacher.output
    run = windows.run(*teacher.wait_for("For the marks:  cardhall (.*)")[1].split())
    assert run.returncode == 0, run.stderr
    _, *pupils = openpyxl.load_workbook(windows.folder / "marks.xlsx")["pupils"].values
    assert {row[0]: row[3] for row in pupils} == {"Ann Kim": None, "Zoë Müller": 1}
    eventually(lambda: not windows.running())
